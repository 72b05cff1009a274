; RUN: llwright verify --message-format short %s
; LLVM: 22
declare void @llvm.trap()
declare i32 @llvm.ctlz.i32(i32, i1)
declare i8 @llvm.bswap.i8(i8)
declare float @llvm.sqrt.f32(double)
declare float @llvm.experimental.constrained.fadd.f32(float, float, metadata, metadata)
declare void @llvm.amdgcn.s.sleep(i32)
declare void @llvm.assume(i1)
declare void @llvm.gcread.unknown(i32)
declare void @llvm.experimental.guard(i1, ...)

@address = global ptr @llvm.trap

define void @f(i32 %x, i1 %c, ptr %p) {
  call i32 @llvm.ctlz.i32(i32 %x, i1 %c)
  call i8 @llvm.bswap.i8(i8 0)
  call float @llvm.sqrt.f32(double 1.0)
  call float @llvm.experimental.constrained.fadd.f32(float 1.0, float 1.0, metadata !"up", metadata !"fpexcept.strict")
  call void @llvm.amdgcn.s.sleep(i32 %x)
  call void @llvm.amdgcn.s.sleep(i64 0)
  call void @llvm.assume(i1 true) [ "wishes"(ptr %p) ]
  call void (i1, ...) @llvm.experimental.guard(i1 %c)
  call void @llvm.undeclared()
  ; No release knows this name, so it is an ordinary function.
  call void @llvm.gcread.unknown(i32 %x)
  ret void
}
