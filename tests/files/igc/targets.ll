; RUN: llwright opt -p igc-upgrade-resource-access %s
; RUN: llwright opt -p 'igc-upgrade-resource-access<abi=2024>,igc-upgrade-resource-access<abi=2024>' %s
; LLVM: 9 14 22

; Each of the fourteen intrinsics, on texture 1 and sampler 2.
define void @shader(half %c, i32 %i) {
  %sample = call <4 x float> @genx.GenISA.sample.v4f32(half %c, half %c, half %c, half %c, half %c, i32 1, i32 2, i32 0, i32 0, i32 0)
  %sampleL = call <4 x float> @llvm.genx.GenISA.sampleL.v4f32(half %c, half %c, half %c, half %c, half %c, i32 1, i32 2, i32 0, i32 0, i32 0)
  %sampleB = call <4 x float> @genx.GenISA.sampleB.v4f32(half %c, half %c, half %c, half %c, half %c, half %c, i32 1, i32 2, i32 0, i32 0, i32 0)
  %sampleC = call <4 x float> @genx.GenISA.sampleC.v4f32(half %c, half %c, half %c, half %c, half %c, half %c, i32 1, i32 2, i32 0, i32 0, i32 0)
  %sampleD = call <4 x float> @genx.GenISA.sampleD.v4f32(half %c, half %c, half %c, half %c, half %c, half %c, half %c, half %c, half %c, half %c, half %c, i32 1, i32 2, i32 0, i32 0, i32 0)
  %sampleKill = call <4 x float> @genx.GenISA.sampleKill.legacy(half %c, half %c, half %c, i32 1, i32 2, i32 0, i32 0, i32 0)
  %sampleBCptr = call <4 x float> @llvm.genx.GenISA.sampleBCptr(half %c, half %c, half %c, half %c, half %c, half %c, i32 1, i32 2, i32 0, i32 0, i32 0)
  %sampleLCptr = call <4 x float> @llvm.genx.GenISA.sampleLCptr.v4f32(half %c, half %c, half %c, half %c, half %c, half %c, i32 1, i32 2, i32 0, i32 0, i32 0)
  %sampleDCptr = call <4 x float> @llvm.genx.GenISA.sampleDCptr.v4f32(half %c, half %c, half %c, half %c, half %c, half %c, half %c, half %c, half %c, half %c, half %c, i32 1, i32 2, i32 0, i32 0, i32 0)
  %lodptr = call <4 x float> @llvm.genx.GenISA.lodptr.v4f32(half %c, half %c, half %c, half %c, i32 1, i32 2)
  %gather4 = call <4 x float> @genx.GenISA.gather4.v4f32(half %c, half %c, half %c, half %c, i32 1, i32 2, i32 0, i32 0, i32 0, i32 0)
  %ld = call <4 x float> @genx.GenISA.ld.v4f32(i32 %i, i32 %i, i32 %i, i32 %i, i32 1, i32 0, i32 0, i32 0)
  %ldms = call <4 x float> @genx.GenISA.ldms.v4f32(i32 %i, i32 %i, i32 %i, i32 %i, i32 %i, i32 %i, i32 %i, i32 1, i32 0, i32 0, i32 0)
  %ldmcs = call <4 x float> @genx.GenISA.ldmcs(half %c, half %c, half %c, half %c, i32 1, i32 0, i32 0, i32 0)
  ret void
}

declare <4 x float> @genx.GenISA.sample.v4f32(half, half, half, half, half, i32, i32, i32, i32, i32)
declare <4 x float> @llvm.genx.GenISA.sampleL.v4f32(half, half, half, half, half, i32, i32, i32, i32, i32)
declare <4 x float> @genx.GenISA.sampleB.v4f32(half, half, half, half, half, half, i32, i32, i32, i32, i32)
declare <4 x float> @genx.GenISA.sampleC.v4f32(half, half, half, half, half, half, i32, i32, i32, i32, i32)
declare <4 x float> @genx.GenISA.sampleD.v4f32(half, half, half, half, half, half, half, half, half, half, half, i32, i32, i32, i32, i32)
declare <4 x float> @genx.GenISA.sampleKill.legacy(half, half, half, i32, i32, i32, i32, i32)
declare <4 x float> @llvm.genx.GenISA.sampleBCptr(half, half, half, half, half, half, i32, i32, i32, i32, i32)
declare <4 x float> @llvm.genx.GenISA.sampleLCptr.v4f32(half, half, half, half, half, half, i32, i32, i32, i32, i32)
declare <4 x float> @llvm.genx.GenISA.sampleDCptr.v4f32(half, half, half, half, half, half, half, half, half, half, half, i32, i32, i32, i32, i32)
declare <4 x float> @llvm.genx.GenISA.lodptr.v4f32(half, half, half, half, i32, i32)
declare <4 x float> @genx.GenISA.gather4.v4f32(half, half, half, half, i32, i32, i32, i32, i32, i32)
declare <4 x float> @genx.GenISA.ld.v4f32(i32, i32, i32, i32, i32, i32, i32, i32)
declare <4 x float> @genx.GenISA.ldms.v4f32(i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32)
declare <4 x float> @genx.GenISA.ldmcs(half, half, half, half, i32, i32, i32, i32)
