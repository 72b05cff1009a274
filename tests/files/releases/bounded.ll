; RUN: llwright verify -v %s
; LLVM: 14
; RUN: llwright verify --llvm 14 %s
; LLVM: 14
; RUN: llwright verify --llvm 9 %s
; LLVM: 9
; RUN: llwright verify --llvm 22 %s
; LLVM: 22
; RUN: llwright fmt --llvm 15.0.7 --message-format short %s
; RUN: llwright opt --llvm 11 --no-verify --message-format short %s
; RUN: llwright verify --llvm 3.6 %s
; LLVM: none

@g = global i32 0
@h = global i64 udiv (i64 ptrtoint (i32* @g to i64), i64 3)

define i32 @f(i32 noundef %a, i32 noundef %b) {
  %c = freeze i32 %a
  %d = add i32 %c, poison
  ret i32 %d
}
