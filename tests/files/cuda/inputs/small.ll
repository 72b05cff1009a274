define void @tick() {
  ret void
}
define void @step(i32 %n) {
  ret void
}
