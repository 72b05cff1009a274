; RUN: llwright opt -p strip-debug %s
; LLVM: 14 22

@g = global i32 0, !dbg !13, !note !10

define void @f(i1 %again) !dbg !3 {
entry:
  ; This comment outlives the call.
  call void @llvm.dbg.value(metadata i1 %again, metadata !12, metadata !DIExpression()), !dbg !5
  %p = call i8* @allocate(), !dbg !5, !heapallocsite !9, !note !10
  br label %first

first:
  br i1 %again, label %first, label %second, !dbg !5, !llvm.loop !6

second:
  br i1 %again, label %second, label %done, !llvm.loop !7

done:
  ret void
}

declare i8* @allocate()

declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !{!"never reached"}
!5 = !DILocation(line: 2, scope: !3)
!6 = distinct !{!6, !5, !5}
!7 = distinct !{!7, !5, !8}
!8 = !{!"llvm.loop.vectorize.followup_all", !11, !15}
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !{!"stays"}
!11 = distinct !{!11, !5}
!12 = !DILocalVariable(name: "again", scope: !3)
!13 = !DIGlobalVariableExpression(var: !14, expr: !DIExpression())
!14 = distinct !DIGlobalVariable(name: "g", scope: !0, type: !9)
!15 = !{!"llvm.loop.isvectorized"}
