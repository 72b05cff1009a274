; RUN: llwright verify %s
; LLVM: 14

%point = type { i32 }
%point = type { i64 }
@counter = global %piont* null
@user = global i32* @countr
@1 = global i8 0
@0 = global i8 0
!0 = !{!1}
!0 = !{}
