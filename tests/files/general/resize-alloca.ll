; RUN: llwright opt -p 'resize-alloca<function=f;alloca=1;count=3>,resize-alloca<function=f;alloca=rows;count=9>,resize-alloca<function=f;alloca=narrow;count=256>,resize-alloca<function=f;alloca=dynamic;count=255>' %s
; RUN: llwright opt -p 'clone-function<from=f;to=g>,resize-alloca<function=g;alloca=1;count=4294967295>' %s
; LLVM: 14
; RUN: llwright opt -p 'resize-alloca<function=f;alloca=bytes;count=2>' %s
; RUN: llwright opt -p 'resize-alloca<function=llvm.lifetime.start.p0i8;alloca=1;count=2>' %s
; RUN: llwright opt -p 'resize-alloca<function=f;alloca=1;count=+2>' %s

define void @f(i8 %n) {
  %1 = alloca { i8, i32 }, align 4
  %rows = alloca [4 x i8], align 1
  %narrow = alloca i8, i8 2, align 1
  %dynamic = alloca i8, i8 %n, align 1
  %bytes = bitcast { i8, i32 }* %1 to i8*
  %row = getelementptr [4 x i8], [4 x i8]* %rows, i32 0, i32 0
  call void @llvm.lifetime.start.p0i8(i64 8, i8* %bytes)
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %row)
  call void @llvm.lifetime.start.p0i8(i64 1, i8* %narrow)
  ret void
}

declare void @llvm.lifetime.start.p0i8(i64, i8*)
