; RUN: llwright opt -p simplify %s
; LLVM: 14
; The call becomes direct, and then LLVM 14 wants a location although the callee is only declared.
define void @caller() !dbg !3 {
  %slot = alloca void ()*
  store void ()* @declared, void ()** %slot
  %callee = load void ()*, void ()** %slot
  call void %callee()
  ret void
}

declare !dbg !4 void @declared()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "caller", file: !1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubprogram(name: "declared", file: !1, spFlags: DISPFlagOptimized)
