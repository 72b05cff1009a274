@pointer = global ptr @opaque

define i32 @opaque() {
  ret i32 0
}
