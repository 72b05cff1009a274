; RUN: llwright retarget --to 14 %s
; LLVM: 14

; Up to LLVM 10 these lines could stand anywhere.
define void @f() {
  ret void
}

target triple = "x86_64-unknown-linux-gnu"
source_filename = "late.c"
