; RUN: llwright verify --message-format short %s
; LLVM: 14 22
@pointer = global i32 0 noalias
