; RUN: llwright opt %s
; LLVM: 22

; No pointer type is spelled, but a call with another type needs opaque pointers.
declare void @g()

define void @f() {
  call void @g(i32 1)
  ret void
}
