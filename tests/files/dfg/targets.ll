; Hints and lists compete by the precedence of their targets. Among unknown lists the first counts.
; RUN: llwright dfg %s
; LLVM: none

define void @hint_beats_list() {
  call void @__hpvm__hint(i32 4)
  call void @__hpvm__hint(i32 5)
  ret void
}

define void @list_beats_hint() {
  call void @__hpvm__hint(i32 3)
  ret void
}

define void @known_beats_unknown() {
  ret void
}

define void @first_unknown() {
  ret void
}

define void @root() {
  call ptr @llvm.hpvm.createNode(ptr @hint_beats_list)
  call ptr @llvm.hpvm.createNode(ptr @list_beats_hint)
  call ptr @llvm.hpvm.createNode(ptr @known_beats_unknown)
  call ptr @llvm.hpvm.createNode(ptr @first_unknown)
  ret void
}

define void @main() {
  call ptr @llvm.hpvm.launch(ptr @root, ptr null, i1 false)
  ret void
}

declare void @__hpvm__hint(i32)

!hpvm_hint_spir = !{!4, !5, !6, !2, !3}
!hpvm_hint_fpga = !{!3}
!hpvm_hint_promise = !{!2}
!hpvm_hint_cudnn = !{!0}
!hpvm_hint_gpu = !{!1}
!0 = !{ptr @hint_beats_list}
!1 = !{ptr @list_beats_hint}
!2 = !{ptr @known_beats_unknown}
!3 = !{ptr addrspace(1) addrspacecast (ptr @first_unknown to ptr addrspace(1))}
!4 = !{null}
!5 = !{}
!6 = !{!"root"}
