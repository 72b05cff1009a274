; Valid for LLVM 14. Later releases read it, but their verifiers have more rules.
; RUN: llwright retarget --to 15 %s
; LLVM: 15
; RUN: llwright retarget --to 22 --message-format short %s
; LLVM: none
%holds_itself = type { %holds_itself }

@both = hidden dllexport global i8 0

define i8 @bare(i8 %a) naked {
  ret i8 %a
}

define void @fixed(i8* %list) {
  call void @llvm.va_start(i8* %list)
  ret void
}

declare void @llvm.va_start(i8*)
