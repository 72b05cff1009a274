; LLVM 15 does not look at what a resolver returns, and LLVM 14 does.
; RUN: llwright retarget --to 13 %s
; LLVM: 13
; RUN: llwright retarget --to 14 --message-format short %s
; LLVM: none
@chosen = ifunc void (), ptr @choose

define i64 @choose() {
  ret i64 0
}
