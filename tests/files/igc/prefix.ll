; RUN: llwright opt -p igc-upgrade-intrinsic-prefix --stats %s
; LLVM: 14 22

@genx.variable = global i32 0

declare fastcc float @genx.GenISA.rsq.f32(float) nounwind

declare void @genx.unused()

declare i32 @genx.twin(i32) cold

declare i32 @llvm.genx.twin(i32) readnone

define float @genx.defined(float %genx.x) {
  %n = call i32 @genx.twin(i32 1)
  %r = call fastcc float @genx.GenISA.rsq.f32(float %genx.x)
  ret float %r
}

!genx.kernels = !{!0}

!0 = !{i32 (i32)* @genx.twin, !"genx.twin"}
