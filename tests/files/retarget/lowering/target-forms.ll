; RUN: llwright retarget --llvm 22 --to 23 %s
; LLVM: 23
; RUN: llwright retarget --llvm 22 --to 23 %s | llwright extract --rfunc ^both - | llwright retarget --llvm 23 --to 22 -
; LLVM: 22
; RUN: sed 's/f32(i1 false/f32(i1 true/' %s | llwright retarget --llvm 22 --to 23 --message-format short -
; LLVM: none

define i32 @scoped(ptr %p) {
  %sum = call float @llvm.nvvm.atomic.add.gen.f.cta.f32.p0(ptr %p, float 1.0)
  %old = call i32 @llvm.nvvm.atomic.inc.gen.i.sys.i32.p0(ptr %p, i32 7)
  %seen = call i32 @llvm.nvvm.atomic.cas.gen.i.cta.i32.p0(ptr %p, i32 %old, i32 0)
  ret i32 %seen
}

define <4 x float> @halves(<4 x float> %x) {
  %bits = call <4 x i16> @llvm.aarch64.neon.vcvtfp2hf(<4 x float> %x)
  %wide = call <4 x float> @llvm.aarch64.neon.vcvthf2fp(<4 x i16> %bits)
  ret <4 x float> %wide
}

define void @both_tensor(ptr addrspace(6) %p) {
  %word = call i32 @llvm.nvvm.tcgen05.ld.32x32b.x1(ptr addrspace(6) %p, i1 false)
  call void @llvm.nvvm.tcgen05.st.32x32b.x1(ptr addrspace(6) %p, i32 %word, i1 false)
  ret void
}

define <8 x float> @both_matrix(<2 x float> %a, <2 x float> %b, <8 x float> %c) {
  %d = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x4.f32.v8f32.v2f32(i1 false, <2 x float> %a, i1 false, <2 x float> %b, i16 1, <8 x float> %c, i1 false, i1 true)
  ret <8 x float> %d
}

define <1024 x i1> @both_dense() {
  %zero = call <1024 x i1> @llvm.ppc.mma.dmsetdmrz()
  ret <1024 x i1> %zero
}
