; A call of a function with debug info needs a location, which that of a declaration did not.
; RUN: llwright opt -p 'replace-function<from=old;to=new>' %s
; LLVM: 14 22
declare void @old()

define void @new() !dbg !3 {
  ret void
}

define void @user() !dbg !4 {
  call void @old()
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "new", file: !1, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!4 = distinct !DISubprogram(name: "user", file: !1, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DISubroutineType(types: !{})
