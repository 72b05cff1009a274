target datalayout = "e-i64:64"
target triple = "x86_64-unknown-linux-gnu"

module asm "second"

!llvm.module.flags = !{!0, !1, !2, !3, !4, !5, !6, !7}
!llvm.ident = !{!9}
!twice = !{!10, !10}

!0 = !{i32 1, !"equal", !8}
!1 = !{i32 2, !"warns", i32 2}
!2 = !{i32 3, !"needs", !{!"overridden", i32 2}}
!3 = !{i32 4, !"overridden", i32 2}
!4 = !{i32 5, !"appended", !{!"x"}}
!5 = !{i32 6, !"unique", !{!{!"y"}, !{!"x"}}}
!6 = !{i32 7, !"max", i32 1}
!7 = !{i32 8, !"min", i32 5}
!8 = !{i32 1}
!9 = !{!"second"}
!10 = !{!"in both"}
