; Reports come in the order of the files, and an invalid file has none.
; RUN: llwright verify -v --message-format short %s inputs/hpvm.ll missing.ll inputs/plain.ll
; LLVM: none

; `ptr` is reported on a line that has it, not where it is first implied.
define void @f() {
  %a = alloca i8
  call void @f()
  store i8 0, ptr %a
  ret void
}
