; RUN: llwright opt -p strip-debug %s
; LLVM: 14 22

!llvm.dbg.cu = !{!0, !1}
!llvm.module.flags = !{!3}
!exported.types = !{!4}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2)
!1 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2)
!2 = !DIFile(filename: "f.c", directory: ".")
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !DICompositeType(tag: DW_TAG_structure_type, name: "s", scope: !1)
