@hidden_away = internal global i8 0

define protected void @_Z5startv() {
  ret void
}
