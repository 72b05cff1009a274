; What only some releases object to.
; RUN: llwright retarget --to 19 %s
; LLVM: 19
; RUN: llwright retarget --to 14 --message-format short %s
; RUN: llwright retarget --to 16 --message-format short %s
; RUN: llwright retarget --to 22 --message-format short %s
; LLVM: none
target triple = "amdgcn-amd-amdhsa"

%unknown = type opaque

@other_name = alias ptr (), ptr @resolver
@chosen = ifunc void (), ptr @other_name

define ptr @resolver() {
  %flat = alloca i8
  %wide = call <8192 x float> @wide()
  ret ptr null
}

declare <8192 x float> @wide()
declare void @copies(ptr byval(i8) align 32768)
declare void @takes(%unknown)
