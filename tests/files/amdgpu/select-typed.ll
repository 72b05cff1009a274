; RUN: llwright opt -p select-accelerator-code %s
; LLVM: 14

@llvm.used = appending global [1 x i8*] [i8* bitcast (void ()* @listed to i8*)], section "llvm.metadata"
@host_only = global i32 0

define void @listed() {
  ret void
}

define amdgpu_kernel void @kernel() !dbg !3 {
  call void @llvm.dbg.value(metadata i32* @host_only, metadata !4, metadata !DIExpression()), !dbg !5
  ret void
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

declare void @llvm.trap()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "kernel", file: !1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "p", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
