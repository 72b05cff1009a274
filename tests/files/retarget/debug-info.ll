; RUN: llwright retarget --to 5 %s
; LLVM: 5
; RUN: llwright retarget --to 16 %s | llwright retarget --to 22 - | grep -e '#dbg' -e DISubprogram
; LLVM: none
@text = constant i8 0, !dbg !20

define void @f(i32 %a, i32 %b) !dbg !4 {
  %slot = alloca i32, !DIAssignID !11
    #dbg_assign(i32 %a, !7, !DIExpression(), !11, ptr %slot, !DIExpression(), !9)
    #dbg_value(!DIArgList(i32 %a, i32 %b), !7, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 16), !9)
    #dbg_value(i32 %a, !7, !DIExpression(DW_OP_constu, 1, DW_OP_eq, DW_OP_stack_value), !9)
    #dbg_label(!10, !9)
  ret void, !dbg !9
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_20, file: !1, emissionKind: FullDebug, retainedTypes: !{!13, !16}, globals: !{!20}, nameTableKind: None)
!1 = !DIFile(filename: "f.cpp", directory: "", checksumkind: CSK_SHA256, checksum: "0000000000000000000000000000000000000000000000000000000000000000")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!4 = distinct !DISubprogram(name: "f", scope: !1, file: !1, type: !5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !8)
!5 = !DISubroutineType(types: !{null})
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocalVariable(name: "x", scope: !4, type: !6)
!8 = !{!7, !10, !12}
!9 = !DILocation(line: 1, scope: !4, atomGroup: 1, atomRank: 1)
!10 = !DILabel(scope: !4, name: "done", file: !1, line: 2)
!11 = distinct !DIAssignID()
!12 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !4, entity: !6)
!13 = !DICompositeType(tag: DW_TAG_union_type, name: "made_up", elements: !{!14})
!14 = !DIDerivedType(tag: DW_TAG_variable, name: "shared", scope: !13, baseType: !6, flags: DIFlagStaticMember)
!16 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, elements: !{!17, !18})
!17 = !DISubrange(count: !7)
!18 = !DISubrange(lowerBound: 1, upperBound: 3)
!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression())
!21 = distinct !DIGlobalVariable(scope: null, file: !1, type: !6, isLocal: true, isDefinition: true)
