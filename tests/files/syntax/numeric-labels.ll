; RUN: llwright opt %s
; LLVM: 14

; Up to LLVM 8, `5:` was a name. It is printed in quotes, which every release reads.
define void @f() {
5:
  br label %"0"
0:
  br label %"5.1"
5.1:
  ret void
}
