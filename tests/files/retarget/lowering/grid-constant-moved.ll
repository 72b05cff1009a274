; A copy out of the parameter only reads it.
; RUN: llwright retarget --to 18 %s
; LLVM: 18

target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @moves(ptr %out, ptr byval([4 x i32]) align 4 "nvvm.grid_constant" %in) {
  call void @llvm.memmove.p0.p0.i64(ptr %out, ptr %in, i64 16, i1 false)
  ret void
}

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
