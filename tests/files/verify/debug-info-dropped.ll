; RUN: llwright verify --message-format short %s
; LLVM: 22
; Broken debug info is a warning, and a node that nothing uses is not checked.
define void @f() !dbg !3 {
  ret void, !dbg !DILocation(scope: !4)
}

define void @g() !dbg !3 {
  ret void
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "f", type: !2, unit: !1)
!4 = distinct !DISubprogram(name: "other", unit: !1)
!5 = !DIBasicType(tag: DW_TAG_member)
