define void @old() {
  fence singlethread acquire
  ret void
}
