define void @new(i32 %x) !dbg !4 {
    #dbg_value(i32 %x, !5, !DIExpression(), !6)
  ret void
}

!llvm.module.flags = !{!0, !1}
!llvm.dbg.cu = !{!2}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, emissionKind: FullDebug)
!3 = !DIFile(filename: "new.c", directory: ".")
!4 = distinct !DISubprogram(name: "new", file: !3, spFlags: DISPFlagDefinition, unit: !2)
!5 = !DILocalVariable(name: "x", arg: 1, scope: !4)
!6 = !DILocation(line: 1, scope: !4)
