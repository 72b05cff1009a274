; RUN: llwright retarget --to nvvm %s
; LLVM: 7
target triple = "nvptx64-nvidia-cuda"

!llvm.dbg.cu = !{!0, !1}
!llvm.module.flags = !{!3}

!0 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !2, emissionKind: FullDebug)
!1 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "lib.rs", directory: ".")
!3 = !{i32 2, !"Debug Info Version", i32 3}
