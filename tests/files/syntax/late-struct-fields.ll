; LLVM reads `{}` here as `zeroinitializer`, which the text does not say.
; RUN: llwright verify %s
; LLVM: none

@short = global %pair {}
@unpacked = global %packed {}

%pair = type { i8, i8 }
%packed = type <{}>
