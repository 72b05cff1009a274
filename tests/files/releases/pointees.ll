; From LLVM 17 on `T*` is only a spelling of `ptr`, so pointees need not agree.
; RUN: llwright verify --llvm 14 --message-format short %s
; LLVM: 14
; RUN: llwright verify --llvm 22 %s
; LLVM: 22

define i32 @f(i8* %p) {
  %v = load i32, i32* %p
  ret i32 %v
}
