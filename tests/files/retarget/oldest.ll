; RUN: llwright retarget --to 22 %s
; LLVM: 22
@g = global i32 0
@a = alias i32* @g

define void @f(i32* %p) {
  fence singlethread seq_cst
  call void @llvm.dbg.value(metadata i32* %p, i64 0, metadata !7, metadata !8), !dbg !9
  ret void
}

declare void @llvm.dbg.value(metadata, i64, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: 1, retainedTypes: !{!3}, subprograms: !{!4}, globals: !{!6})
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DICompositeType(tag: DW_TAG_structure_type, name: "S", file: !1, size: 32, identifier: "_ZTS1S")
!4 = !DISubprogram(name: "f", scope: !1, file: !1, type: !5, isLocal: false, isDefinition: true, function: void (i32*)* @f, variables: !{!7})
!5 = !DISubroutineType(types: !{null, !"_ZTS1S"})
!6 = !DIGlobalVariable(name: "g", scope: !0, file: !1, type: !"_ZTS1S", isDefinition: true, variable: i32* @g)
!7 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "p", arg: 1, scope: !4, type: !"_ZTS1S")
!8 = !DIExpression(DW_OP_plus, 4, DW_OP_deref)
!9 = !DILocation(line: 1, scope: !4)
