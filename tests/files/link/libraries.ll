; RUN: llwright link %s inputs/low.ll inputs/high.ll --only-needed
; RUN: llwright link -S -only-needed -internalize %s inputs/low.ll inputs/high.ll
; RUN: llwright link %s inputs/low.ll inputs/high.ll
; RUN: llwright link %s inputs/low.ll inputs/high.ll inputs/high.ll --only-needed
; LLVM: 22

define weak void @hook() {
  ret void
}

declare void @high()

define void @main() #0 {
  call void @high()
  ret void
}

attributes #0 = { nounwind }
