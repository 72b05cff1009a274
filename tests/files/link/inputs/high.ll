declare void @low()

define void @high() {
  call void @low()
  ret void
}

define void @spare() {
  ret void
}
