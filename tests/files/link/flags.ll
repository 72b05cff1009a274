; RUN: llwright link %s inputs/flags.ll
; RUN: llwright link --message-format short %s inputs/flags-broken.ll
; LLVM: 22
target triple = "nvptx64-nvidia-cuda"

module asm "first"

!llvm.module.flags = !{!0, !1, !2, !3, !4, !5, !6, !7, !8}
!llvm.ident = !{!9}
!twice = !{!10, !10}

!0 = !{i32 1, !"equal", !{i32 1}}
!1 = !{i32 2, !"warns", i32 1}
!2 = !{i32 3, !"needs", !{!"max", i32 3}}
!3 = !{i32 1, !"overridden", i32 1}
!4 = !{i32 5, !"appended", !{!"x"}}
!5 = !{i32 6, !"unique", !{!{!"x"}}}
!6 = !{i32 7, !"max", i32 3}
!7 = !{i32 2, !"min", i32 5}
!8 = !{i32 8, !"lone", i32 1}
!9 = !{!"first"}
!10 = !{!"in both"}
