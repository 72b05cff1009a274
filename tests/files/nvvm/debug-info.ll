; RUN: llwright retarget --to nvvm %s
; LLVM: 7
; OPTIONS: -g
; PTX: .loc 1 2 3
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr %p) !dbg !3 {
    #dbg_value(ptr %p, !6, !DIExpression(), !8)
    #dbg_label(!9, !8)
  %old = atomicrmw fadd ptr %p, float 1.0 seq_cst, !dbg !8
  ret void, !dbg !8
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "kernel.cu", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "kernel", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !5)
!5 = !{null}
!6 = !DILocalVariable(name: "p", arg: 1, scope: !3, file: !1, line: 1, type: !7)
!7 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!8 = !DILocation(line: 2, column: 3, scope: !3)
!9 = !DILabel(scope: !3, name: "again", file: !1, line: 2)
