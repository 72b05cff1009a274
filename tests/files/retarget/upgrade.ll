; RUN: llwright retarget --to 14 %s
; LLVM: 14
; RUN: llwright retarget --to 22 %s
; LLVM: 22
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%pair = type { i32, i32 }

@text = constant [2 x i8] c"a\00"
@chosen = ifunc void (), i8* ()* @resolve
@llvm.global_dtors = appending global [1 x { i32, void ()* }] [{ i32, void ()* } { i32 1, void ()* @chosen }]

define i8* @resolve() {
  ret i8* getelementptr ([2 x i8], [2 x i8]* @text, i64 0, i64 0)
}

; Function Attrs: argmemonly nounwind
define void @copy(%pair* nocapture sret %out, %pair* byval %in, x86_mmx %packed) #0 {
  %slot = alloca i64
  %bytes = bitcast i64* %slot to i8*
  %to = bitcast %pair* %out to i8*
  call void @llvm.lifetime.start.p0i8(i64 8, i8* %bytes)
  call void @llvm.lifetime.start.p0i8(i64 8, i8* %to)
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %to, i8* %bytes, i64 8, i32 4, i1 false)
  call void asm "", "=*m"(i64* %slot)
  ret void
}

declare void @llvm.lifetime.start.p0i8(i64, i8*)
declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i32, i1)

attributes #0 = { argmemonly nounwind "no-frame-pointer-elim"="true" }

!llvm.module.flags = !{!0}

!0 = !{i32 1, !"PIC Level", i32 2}
