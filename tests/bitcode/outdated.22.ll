; LLVM reads each of these forms, and writes another.
target datalayout = "e-i64:64-a:0:128"

%pair = type { i8, i64 }

@nothing = global [0 x i8] []
@addresses = global <2 x i8*> splat (i8* @nothing)
@signed = global i8* ptrauth (i8* @nothing, i32 1)
@categories = global i8 0, section "__DATA, __objc_catlist, regular"

declare void @look(i8* nocapture) readonly argmemonly
declare i32 @llvm.ctlz.i32(i32)
declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i1) local_unnamed_addr
declare void @llvm.masked.scatter.v2i16.v2p0(<2 x i16>, <2 x i8*>, i32, <2 x i1>)
declare void @llvm.dbg.value(metadata, metadata, metadata)

define i32 @f(i8* %p, i32 %x) #0 !dbg !3 {
  %slot = alloca %pair
  call void @llvm.dbg.value(metadata i32 %x, metadata !4, metadata !DIExpression()), !dbg !5
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %slot, i8* %p, i64 16, i1 false)
  %wide = load i64, i64* %slot
  store i16 1, i16* %p
  %old = atomicrmw add i64* %slot, i64 %wide monotonic
  %zeros = call i32 @llvm.ctlz.i32(i32 %x)
  %most = call i32 @llvm.umax(i32 %x, i32 %zeros)
  %lanes = call i64 @llvm.umax(i64 %old, i64 %wide)
  call void @llvm.masked.scatter.v2i16.v2p0(<2 x i16> poison, <2 x i8*> poison, i32 0, <2 x i1> poison)
  ret i32 %most
}

define <vscale x 2 x i8*> @everywhere() {
  ret <vscale x 2 x i8*> splat (i8* @nothing)
}

attributes #0 = { nounwind align=32 }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1, !2}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "f.c", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !{i32 1, !"PIC Level", i32 2}
!3 = distinct !DISubprogram(name: "f", unit: !0, isLocal: true, isOptimized: true)
!4 = !DILocalVariable(name: "x", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
