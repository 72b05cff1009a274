!cfi.functions = !{!0, !1, !2}

!0 = !{!"defined", i8 0, !3}
!1 = !{!"declared", i8 1, !3}
!2 = !{!"in_another_object", i8 0, !3}
!3 = !{i64 0, !"_ZTSFvvE"}
