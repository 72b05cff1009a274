; RUN: llwright verify --llvm 16 --message-format short %s
; LLVM: 16
@count = global i32 0
@to_count = alias i32, ptr @count
@to_number = alias i32 (), ptr @number
@to_choose = alias ptr (), ptr @choose
@to_alias = alias ptr (), ptr @to_choose

@of_variable = ifunc void (), ptr @to_count
@of_number = ifunc void (), ptr @to_number
@valid = ifunc void (), ptr @to_alias

define i32 @number() {
  ret i32 0
}

define ptr @choose() {
  ret ptr null
}
