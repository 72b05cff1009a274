; LLVM: 14
; RUN: llwright opt -p always-inline %s
; A release that cannot declare scopes loses them.
; LLVM: 9
; RUN: llwright opt --llvm 9 -p always-inline %s
define internal void @copy(i32* %to, i32* %from) alwaysinline {
  %value = load i32, i32* %from, !noalias !0
  store i32 %value, i32* %to, !alias.scope !0
  ret void
}

define void @swap(i32* %a, i32* %b) {
  call void @copy(i32* %a, i32* %b)
  call void @copy(i32* %b, i32* %a)
  ret void
}

!0 = !{!1}
!1 = !{!"to", !2}
!2 = !{!"copy"}
