; RUN: llwright opt -p always-inline %s
; LLVM: 14
; A release that cannot declare scopes loses them.
; RUN: llwright opt --llvm 5 -p always-inline %s
; LLVM: 5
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
