; RUN: llwright verify --message-format short %s
; LLVM: 22
%opaque = type opaque
%endless = type { i8, %endless }

define void @f(ptr %p) {
  alloca %opaque
  alloca i8, float 1.0
  alloca swifterror i8
  alloca target("amdgcn.named.barrier", 0)
  load %endless, ptr %p
  load atomic i32, ptr %p release, align 4
  load atomic i32, ptr %p acquire
  store atomic i24 0, ptr %p release, align 4
  fence monotonic
  cmpxchg ptr %p, i32 0, i32 1 acquire release
  cmpxchg ptr %p, float 0.0, float 1.0 acquire acquire
  atomicrmw add ptr %p, float 1.0 acquire
  ret void
}
