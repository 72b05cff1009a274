!llvm.module.flags = !{!0, !1, !2}

!0 = !{i32 1, !"equal", !{i32 2}}
!1 = !{i32 7, !"appended", i32 1}
!2 = !{i32 7, !"max", i32 4}
