; RUN: llwright verify --message-format short %s
; LLVM: 14
@g = global i32 0
@a = alias i8, i32* @g

declare void @take(i32* byval(i8))

define void @f(i32* %p) {
  load i8, i32* %p
  store i8 0, i32* %p
  getelementptr i8, i32* %p, i64 1
  ret void
}
