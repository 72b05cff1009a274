; RUN: llwright verify %s
; RUN: llwright verify --message-format short %s
; RUN: llwright verify --message-format json %s
; LLVM: 22

define i32 @twice(i32 %factor) {
  %sum = add i32 %factor, %factr
  ret i32 %sum
}

declare viod @later()
