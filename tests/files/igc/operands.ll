; RUN: llwright opt -p igc-upgrade-resource-access --stats %s
; RUN: sed '/%kept =/d' %s | llwright opt -p 'igc-upgrade-resource-access<abi=2024>' -
; LLVM: 19 22

%pixel = type { float, float }

define void @shader(float %c, i32 %t, i32 %s, ptr addrspace(7) %bound) !dbg !3 {
    #dbg_value(i32 %t, !4, !DIExpression(), !5)
  ; Both are looked up.
  %dynamic = notail call fast fastcc noundef float @llvm.genx.GenISA.lodptr(float noundef %c, float %c, float %c, float %c, i32 noundef %t, i32 %s) #0 [ "tag"(i32 1) ], !dbg !5, !annotation !6
  %mixed = call float @llvm.genx.GenISA.lodptr.f32(float %c, float %c, float %c, float %c, i32 undef, ptr addrspace(7) noundef %bound)
  %kept = call { i32, double } @llvm.genx.GenISA.lodptr.wide(float %c, float %c, float %c, float %c, i64 3, i8 -1)
  %reused = call %pixel @genx.GenISA.ld.pixel(i32 0, i32 0, i32 0, i32 0, ptr addrspace(7) %bound, i32 0, i32 0, i32 0)
  ret void
}

declare fastcc float @llvm.genx.GenISA.lodptr(float, float, float, float, i32, i32)

declare float @llvm.genx.GenISA.lodptr.f32(float, float, float, float, i32, ptr addrspace(7))

declare { i32, double } @llvm.genx.GenISA.lodptr.wide(float, float, float, float, i64, i8)

declare %pixel @genx.GenISA.ld.pixel(i32, i32, i32, i32, ptr addrspace(7), i32, i32, i32)

; Function Attrs: cold
declare %pixel @llvm.genx.GenISA.ldptr.pixel.p7(i32 noundef, i32, i32, i32, ptr addrspace(7), i32, i32, i32) #1

declare void @genx.GenISA.sample.unused()

declare void @genx.GenISA.sample.in_metadata()

attributes #0 = { convergent }
attributes #1 = { cold }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!mentions = !{!7}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.hlsl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "shader", file: !1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "t", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
!6 = !{!"note"}
!7 = !{ptr @genx.GenISA.sample.in_metadata}
