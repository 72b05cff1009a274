; No release reads both of these, which only `--llvm` objects to.
; RUN: llwright verify -v %s
; RUN: llwright verify --llvm 14 --message-format short %s
; LLVM: none

declare void @old(i8* byval)
declare void @new(i8* captures(none))
