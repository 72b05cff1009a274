; RUN: llwright retarget --to 14 %s
; LLVM: 14
; RUN: llwright retarget --to 22 --message-format short %s
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@wide = global { i8, i128 } zeroinitializer

declare spir_kernel void @kernel(i8 align 4)

; The second location of the loop is in another function.
define void @f() !dbg !3 {
entry:
  call spir_kernel void @kernel(i8 align 4 0), !dbg !5
  br label %loop
loop:
  br label %loop, !dbg !5, !llvm.loop !7
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", unit: !0)
!4 = distinct !DISubprogram(name: "inlined", unit: !0)
!5 = !DILocation(line: 1, scope: !3)
!6 = !DILocation(line: 2, scope: !4)
!7 = distinct !{!7, !5, !6}
