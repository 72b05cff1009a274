; An intrinsic that libNVVM knows is called in its form. Any other is written as PTX.
; RUN: llwright retarget --to nvvm %s
; LLVM: 7
; PTX: bar.red.popc.u32
; PTX: bar.red.and.pred
; PTX: redux.sync.add.s32
; PTX: cp.async.wait_group 1;
; PTX: mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16
; PTX: ldmatrix.sync.aligned.m8n8.x1.shared.b16
; PTX: match.any.sync.b64
; PTX: atom.cta.add.s32
; PTX: cvt.rn.bf16.f32
target triple = "nvptx64-nvidia-cuda"

define i32 @barriers(i1 %vote, i32 %id) {
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 %id)
  %all = call i1 @llvm.nvvm.barrier.cta.red.and.aligned.all(i32 2, i1 %vote)
  %count = call i32 @llvm.nvvm.barrier.cta.red.popc.aligned.all(i32 0, i1 %all)
  ret i32 %count
}

define i32 @warps(i64 %key, ptr %p) {
  %peers = call i32 @llvm.nvvm.match.any.sync.i64(i32 -1, i64 %key)
  %sum = call i32 @llvm.nvvm.redux.sync.add(i32 %peers, i32 -1)
  call void @llvm.nvvm.cp.async.wait.group(i32 1)
  %old = call i32 @llvm.nvvm.atomic.add.gen.i.cta.i32.p0(ptr %p, i32 %sum)
  ret i32 %old
}

define <2 x half> @matrices(ptr addrspace(3) %tile, <2 x half> %a) {
  %bits = call i32 @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16.p3(ptr addrspace(3) %tile)
  %b = bitcast i32 %bits to <2 x half>
  %d = call { <2 x half>, <2 x half> } @llvm.nvvm.mma.m16n8k8.row.col.f16.f16(<2 x half> %a, <2 x half> %a, <2 x half> %b, <2 x half> %b, <2 x half> %b)
  %first = extractvalue { <2 x half>, <2 x half> } %d, 0
  ret <2 x half> %first
}

define bfloat @convert(float %x) {
  %magnitude = call float @llvm.nvvm.fabs.f32(float %x)
  %rounded = call bfloat @llvm.nvvm.f2bf16.rn(float %magnitude)
  ret bfloat %rounded
}
