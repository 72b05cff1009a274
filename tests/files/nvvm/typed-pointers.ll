; The same rules for a module that LLVM 7 reads already.
; RUN: llwright --llvm 7 retarget --to nvvm %s
; LLVM: 7
; PTX: .entry kernel(
; PTX: bar.sync
; PTX: shfl.sync
target triple = "nvptx64-nvidia-cuda"

define void @kernel(half* %h, i8* %b, i24 %odd, float* %f) {
  %x = load half, half* %h
  %y = call half @llvm.fabs.f16(half %x)
  %z = call half (i32, ...) @variadic(i32 1, half %y)
  store half %z, half* %h
  %small = trunc i24 %odd to i8
  store atomic i8 %small, i8* %b release, align 1
  call void @llvm.nvvm.bar.sync(i32 1)
  %read = call float @llvm.nvvm.ldg.global.f.f32.p0f32(float* %f, i32 4)
  %bits = call i32 @llvm.nvvm.bitcast.f2i(float %read)
  %pair = call { i32, i1 } @llvm.nvvm.shfl.sync.i32(i32 -1, i32 0, i32 %bits, i32 0, i32 31)
  ret void
}

define weak half @variadic(i32 %count, ...) {
  ret half 1.0
}

declare half @llvm.fabs.f16(half)
declare void @llvm.nvvm.bar.sync(i32)
declare float @llvm.nvvm.ldg.global.f.f32.p0f32(float*, i32)
declare i32 @llvm.nvvm.bitcast.f2i(float)
declare { i32, i1 } @llvm.nvvm.shfl.sync.i32(i32, i32, i32, i32, i32)

!nvvm.annotations = !{!0}

!0 = !{void (half*, i8*, i24, float*)* @kernel, !"kernel", i32 1}
