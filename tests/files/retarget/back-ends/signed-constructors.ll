; RUN: llwright retarget --llvm 23 --to 22 --message-format short %s
; LLVM: none
!llvm.module.flags = !{!0}

!0 = !{i32 1, !"ptrauth-init-fini", i32 1}
