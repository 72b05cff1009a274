; The intrinsics that libNVVM compiles as they are.
; RUN: llwright retarget --to nvvm %s
; LLVM: 7
target triple = "nvptx64-nvidia-cuda"

@note = private constant [2 x i8] c"a\00", section "llvm.metadata"

define void @memory(ptr %p, ptr addrspace(4) %from, i64 %n, <2 x ptr> %many, <2 x i1> %mask) {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  call void @llvm.var.annotation.p0.p0(ptr %slot, ptr @note, ptr @note, i32 1, ptr null)
  %noted = call ptr @llvm.ptr.annotation.p0.p0(ptr %p, ptr @note, ptr @note, i32 1, ptr null)
  call void @llvm.lifetime.end.p0(ptr %slot)
  call void @llvm.memcpy.p0.p4.i64(ptr %noted, ptr addrspace(4) %from, i64 %n, i1 false)
  %fresh = call ptr @llvm.launder.invariant.group.p0(ptr %p)
  %bare = call ptr @llvm.strip.invariant.group.p0(ptr %fresh)
  %far = call ptr @llvm.load.relative.i32(ptr %bare, i32 4)
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %far, i64 %n, i1 false)
  call void @llvm.memset.p0.i64(ptr %far, i8 1, i64 %n, i1 false)
  %frozen = call ptr @llvm.invariant.start.p0(i64 4, ptr %p)
  call void @llvm.invariant.end.p0(ptr %frozen, i64 4, ptr %p)
  %a = call <2 x half> @llvm.masked.load.v2f16.p0(ptr align 2 %p, <2 x i1> %mask, <2 x half> zeroinitializer)
  %b = call <2 x half> @llvm.masked.gather.v2f16.v2p0(<2 x ptr> align 2 %many, <2 x i1> %mask, <2 x half> %a)
  call void @llvm.masked.store.v2f16.p0(<2 x half> %b, ptr align 2 %far, <2 x i1> %mask)
  call void @llvm.masked.scatter.v2f16.v2p0(<2 x half> %a, <2 x ptr> align 2 %many, <2 x i1> %mask)
  ret void
}

define i32 @numbers(float %x, i1 %holds) {
  call void @llvm.assume(i1 %holds)
  call void @llvm.donothing()
  call void @llvm.sideeffect()
  %a = call float @llvm.sqrt.f32(float %x)
  %b = call float @llvm.fmuladd.f32(float %a, float %x, float %x)
  %c = call float @llvm.minnum.f32(float %b, float %x)
  %d = fptosi float %c to i32
  %e = call i32 @llvm.bitreverse.i32(i32 %d)
  %mode = call i32 @llvm.get.rounding()
  %f = call i32 @llvm.fshl.i32(i32 %e, i32 %d, i32 %mode)
  %g = call i32 @llvm.expect.i32(i32 %f, i32 0)
  %h = call i32 @llvm.annotation.i32.p0(i32 %g, ptr @note, ptr @note, i32 1)
  ret i32 %h
}

define void @stop() {
  call void @llvm.trap()
  unreachable
}
