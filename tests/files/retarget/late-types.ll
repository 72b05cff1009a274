; RUN: llwright retarget --to 10 %s
; LLVM: 10
; RUN: llwright retarget --to 11 %s
; LLVM: 11
; RUN: llwright retarget --to 22 %s
; LLVM: 22
; RUN: llwright verify -v %s
; LLVM: 10
; RUN: llwright verify --llvm 11 %s
; LLVM: 11

%outer = type { %late }

define void @f(%late %v) {
  %slot = alloca %outer
  ret void
}

%late = type { i8 }
