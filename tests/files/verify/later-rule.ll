; To LLVM 11 this is an ordinary function, so the module is valid unless a later release is named.
; RUN: llwright verify %s
; LLVM: 11
; RUN: llwright verify --llvm 14 --message-format short %s
; LLVM: 14
declare float @llvm.smax.f32(float, float)

define void @f() {
  call float @llvm.smax.f32(float 0.0, float 1.0)
  ret void
}
