; RUN: llwright verify --llvm 22 --message-format short %s
; LLVM: 22
!llvm.errno.tbaa = !{}
