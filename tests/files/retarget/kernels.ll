; RUN: llwright retarget --to 7 %s
; LLVM: 7
; RUN: llwright retarget --to 7 %s | llwright retarget --to 22 -
; LLVM: 22
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @vote(ptr addrspace(1) %out, i32 %barrier) "nvvm.maxntid"="32,4" {
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 %barrier)
  %count = call i32 @llvm.nvvm.barrier.cta.red.popc.aligned.all(i32 0, i1 true)
  %power = call float @llvm.nvvm.ex2.approx.f32(float 2.0)
  store float %power, ptr addrspace(1) %out
  call void @llvm.vendor.own(i32 %count)
  ret void
}

declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
declare i32 @llvm.nvvm.barrier.cta.red.popc.aligned.all(i32, i1)
declare float @llvm.nvvm.ex2.approx.f32(float)
declare void @llvm.vendor.own(i32)
