; RUN: llwright link %s <(echo 'define i32 @f() { ret i32 0 }')
; LLVM: 9 22
; RUN: llwright link %s <(echo 'define i32 @f() memory(none) { ret i32 0 }')
; LLVM: 22

define i32 @main() {
  %result = call i32 (...) @f()
  ret i32 %result
}

declare i32 @f(...)
