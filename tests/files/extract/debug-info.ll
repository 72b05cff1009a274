; RUN: llwright extract %s --func first
; LLVM: 14 22

@used = global i32 0, !dbg !6
@other = global i32 0, !dbg !8

define i32 @first() !dbg !4 {
  %value = load i32, i32* @used, align 4
  ret i32 %value
}

define void @second() !dbg !5 {
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1, !2}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, emissionKind: FullDebug, globals: !{!6, !8, !10})
!2 = distinct !DICompileUnit(language: DW_LANG_C99, file: !3, emissionKind: FullDebug)
!3 = !DIFile(filename: "a.c", directory: ".")
!4 = distinct !DISubprogram(name: "first", file: !3, spFlags: DISPFlagDefinition, unit: !1)
!5 = distinct !DISubprogram(name: "second", file: !3, spFlags: DISPFlagDefinition, unit: !2)
!6 = !DIGlobalVariableExpression(var: !7, expr: !DIExpression())
!7 = distinct !DIGlobalVariable(name: "used", scope: !1, type: !12)
!8 = !DIGlobalVariableExpression(var: !9, expr: !DIExpression())
!9 = distinct !DIGlobalVariable(name: "other", scope: !1, type: !12)
!10 = !DIGlobalVariableExpression(var: !11, expr: !DIExpression(DW_OP_constu, 7, DW_OP_stack_value))
!11 = distinct !DIGlobalVariable(name: "folded", scope: !1, type: !12)
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
