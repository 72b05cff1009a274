%spare = type { i8 }

define void @low() #0 {
  call void @hook(), !note !0
  ret void
}

define void @hook() {
  ret void
}

define void @spare(%spare %s) #1 {
  ret void, !note !1
}

attributes #0 = { noinline }
attributes #1 = { cold }

!0 = !{!"needed"}
!1 = !{!"spare"}
