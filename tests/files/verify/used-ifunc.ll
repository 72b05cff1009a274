; RUN: llwright verify --message-format short %s
; LLVM: 22
@chosen = ifunc void (), ptr @choose
@llvm.used = appending global [1 x ptr] [ptr @chosen]

define ptr @choose() {
  ret ptr null
}
