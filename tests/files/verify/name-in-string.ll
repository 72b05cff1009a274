; The error points at the use of the intrinsic, and not at the string that spells its name.
; RUN: llwright verify %s
; LLVM: 22

@pair = global { [10 x i8], ptr } { [10 x i8] c"@llvm.trap", ptr @llvm.trap }

declare void @llvm.trap()
