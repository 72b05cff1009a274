; RUN: llwright retarget --to 22 %s
; LLVM: 22

; Only the list has a value of the struct, and LLVM 22 needs the definition above it.
define void @f() !dbg !3 {
  call void @llvm.dbg.value(metadata !DIArgList(%late undef), metadata !4, metadata !DIExpression(DW_OP_LLVM_arg, 0)), !dbg !5
  ret void
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

%late = type { i8 }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "v", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
