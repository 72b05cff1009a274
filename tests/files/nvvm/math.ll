; RUN: llwright retarget --to nvvm %s
; LLVM: 7
; PTX: cvt.rmi.f32.f32
; PTX: cvt.rni.f64.f64
; PTX: cvt.rzi.f32.f32
; PTX: max.f32
target triple = "nvptx64-nvidia-cuda"

define float @signs(float %x, float %y) {
  %a = call float @llvm.fabs.f32(float %x)
  %b = call float @llvm.copysign.f32(float %a, float %y)
  %c = call float @__nv_copysignf(float %y, float %b)
  %d = call float @llvm.canonicalize.f32(float %c)
  %e = call float @llvm.maxnum.f32(float %d, float %y)
  ret float %e
}

define void @rounding(ptr %f, ptr %d, ptr %h) {
  %x = load <2 x float>, ptr %f
  %floor = call <2 x float> @llvm.floor.v2f32(<2 x float> %x)
  store <2 x float> %floor, ptr %f
  %y = load double, ptr %d
  %even = call double @llvm.roundeven.f64(double %y)
  %away = call double @llvm.round.f64(double %even)
  store double %away, ptr %d
  %z = load half, ptr %h
  %whole = call half @llvm.trunc.f16(half %z)
  store half %whole, ptr %h
  ret void
}

define float @library(float %x, i16 %n) {
  %a = call float @llvm.sin.f32(float %x)
  %b = call float @llvm.atan2.f32(float %a, float %x)
  %c = call float @llvm.powi.f32.i16(float %b, i16 %n)
  %d = frem float %c, %x
  ret float %d
}

declare float @__nv_copysignf(float, float)
