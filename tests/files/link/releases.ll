; RUN: llwright link %s inputs/records.ll
; LLVM: 19 22

; LLVM 15 to 18 write debug intrinsics, and LLVM 14 gave "PIC Level" the behaviour 7.
define void @old(i32 %x) !dbg !4 {
  call void @llvm.dbg.value(metadata i32 %x, metadata !5, metadata !DIExpression()), !dbg !6
  ret void
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.module.flags = !{!0, !1}
!llvm.dbg.cu = !{!2}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 7, !"PIC Level", i32 1}
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, emissionKind: FullDebug)
!3 = !DIFile(filename: "old.c", directory: ".")
!4 = distinct !DISubprogram(name: "old", file: !3, spFlags: DISPFlagDefinition, unit: !2)
!5 = !DILocalVariable(name: "x", arg: 1, scope: !4)
!6 = !DILocation(line: 1, scope: !4)
