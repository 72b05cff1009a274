; RUN: llwright opt -p 'amdgpu-convert-alloca<mcpu=gfx10-3-generic>,amdgpu-convert-alloca<mcpu=gfx10-3-generic>' %s
; LLVM: 9 14

define i8 @stack() {
  %1 = alloca i8, align 1
  call void @llvm.lifetime.start.p0i8(i64 1, i8* %1)
  %2 = load i8, i8* %1, align 1
  ret i8 %2
}

declare void @llvm.lifetime.start.p0i8(i64, i8*)
