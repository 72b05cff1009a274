define void @clear(ptr noundef %data) {
  store double 0.0, ptr %data
  ret void
}
