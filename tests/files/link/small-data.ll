; RUN: llwright link %s inputs/small-data.ll
; LLVM: 22
; For RISC-V, clang 14 writes this flag as `Error`, and clang 22 as `Min`.
!llvm.module.flags = !{!0}

!0 = !{i32 1, !"SmallDataLimit", i32 8}
