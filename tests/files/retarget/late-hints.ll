; Hints that an older release has, but not in these places or with these operands.
; RUN: llwright retarget --to 9 %s
; LLVM: 9
; RUN: llwright retarget --to 11 %s
; LLVM: 11
; RUN: llwright retarget --to 17 %s | grep ^define
; LLVM: none
; RUN: llwright retarget --to 19 %s
; LLVM: 19
define void @f(i64, ptr %1) {
  %p = inttoptr i64 %0 to ptr, !dereferenceable !0
  call void @llvm.assume(i1 true) [ "align"(ptr %1, i64 8, i64 4) ]
  call void @llvm.own(i32 1), !memprof !1, !callsite !0
  ret void
}

declare void @llvm.assume(i1)
declare void @llvm.own(i32 immarg range(i32 0, 3))

!0 = !{i64 1}
!1 = !{!2}
!2 = !{!0, !"cold", !3}
!3 = !{i64 1, i64 2}
