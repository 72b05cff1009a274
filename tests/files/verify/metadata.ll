; RUN: llwright verify --llvm 22 --message-format short %s
; LLVM: 22
define void @f(ptr %p) {
  load i32, ptr %p, !range !0
  load i32, ptr %p, !nonnull !{}
  load ptr, ptr %p, !align !{i64 3}
  add i32 0, 0, !fpmath !{float 1.0}
  load i32, ptr %p, !alias.scope !{!{}}
  load i32, ptr %p, !tbaa !{!1, !2, i64 2}
  load i32, ptr %p, !tbaa !{!3, !3, i64 0}
  load i32, ptr %p, !tbaa !{!1, !2, i32 0}
  select i1 true, i8 0, i8 1, !prof !{!"weights", i32 1, i32 2}
  br i1 true, label %next, label %next, !prof !{!"branch_weights", i32 1}
next:
  ret void
}

!llvm.ident = !{!0}
!llvm.errno.tbaa = !{!2}
!llvm.module.flags = !{!4, !5, !6, !7}

!0 = !{i32 0, i32 4, i32 4, i32 8}
!1 = !{!"pair", !2, i64 0, !2, i64 4}
!2 = !{!"int", !{!"root"}}
!3 = !{!"loop", !3}
!4 = !{i32 9, !"behaviour", i32 0}
!5 = !{i32 1, !"twice", i32 0}
!6 = !{i32 1, !"twice", i32 1}
!7 = !{i32 3, !"wants", !{!"missing", i32 0}}
