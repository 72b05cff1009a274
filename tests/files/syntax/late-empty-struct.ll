; RUN: llwright opt %s
; LLVM: 5 14 22

@nothing = global %empty {}

%empty = type {}
