; RUN: llwright link %s <(echo 'define i32 @g(i32 %x) { %y = add i32 %x, 7 ret i32 %y } @p = global ptr null')
; LLVM: 15 19

declare void @h()

define i32 @f(i32 %x) {
  %a = add i32 %x, 7
  %b = mul i32 %x, 7
  call void dso_local_equivalent @h()
  ret i32 %b

  uselistorder i32 %x, { 1, 0 }
  uselistorder i32 7, { 1, 0 }
}
