; RUN: llwright opt -p 'set-target<triple=avr;datalayout=e-p:16:8>' %s
; RUN: llwright opt -p 'set-target<triple=>' %s
; LLVM: 14 22
; RUN: llwright opt -p 'set-target<datalayout=e-q>' %s
; RUN: llwright opt -p 'set-target<datalayout=P1>' %s
; RUN: llwright opt -p set-target %s
target triple = "x86_64-unknown-linux-gnu" ; stays

define void @f() {
  call void @f()
  ret void
}
