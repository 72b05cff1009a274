; RUN: llwright opt -p 'add-struct-for<name=loop_48;tls-size=48>' %s
; LLVM: 22

$parallel_struct_for = comdat any

define linkonce_odr void @parallel_struct_for(ptr %task) comdat !dbg !3 {
entry:
  %decoy = alloca [1 x i8], align 1
  %buffer = alloca [1 x i8], align 8, !DIAssignID !6
    #dbg_assign(i1 poison, !5, !DIExpression(), !6, ptr %buffer, !DIExpression(), !7)
  br label %loop

loop:
  call void %task(ptr %buffer, ptr blockaddress(@parallel_struct_for, %loop), ptr @parallel_struct_for), !dbg !8
  br label %loop, !dbg !10, !llvm.loop !11
}

; This comment stays.
declare void @loop_48(ptr)

define void @user() {
  call void @loop_48(ptr null)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "parallel_struct_for", file: !1, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !4, keyInstructions: true)
!4 = !{!5}
!5 = !DILocalVariable(name: "buffer", scope: !3)
!6 = distinct !DIAssignID()
!7 = !DILocation(line: 1, scope: !3)
!8 = !DILocation(line: 9, scope: !9, inlinedAt: !7)
!9 = distinct !DISubprogram(name: "inlined", file: !1, spFlags: DISPFlagDefinition, unit: !0)
!10 = !DILocation(line: 2, scope: !3, atomGroup: 4, atomRank: 1)
!11 = distinct !{!11, !7, !12}
!12 = !{!"llvm.loop.mustprogress"}
