; RUN: llwright verify --message-format short %s
; LLVM: 22
@g = global i32 0

define i32 @f(i32 %x) {
  %y = add i32 %x, %x
  store i32 %y, ptr @g
  ret i32 %y
  uselistorder i32 %x, { 1, 0 }
  uselistorder i32 %y, { 2, 1, 0 }
}

uselistorder ptr @g, { 1, 0 }
