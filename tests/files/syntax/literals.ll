; RUN: llwright fmt %s
; LLVM: 14 22

@ints = global { i8, i8, i1, i32, i32, i128, i65 } { i8 255, i8 256, i1 1, i32 u0xFF, i32 s0x7F, i128 340282366920938463463374607431768211455, i65 18446744073709551615 }
@doubles = global [7 x double] [double 1., double +0.1, double -1.5E3, double 3.141592653589793, double 1.0e999, double 0x1, double 4.940660e-324]
@floats = global [2 x float] [float 0.5, float 0x7FF4000000000000]
@halves = global { half, half, half, bfloat } { half 1.0, half 0xH1, half 0x7FF4000000000000, bfloat -2.0 }
@wide = global { x86_fp80, fp128, ppc_fp128 } { x86_fp80 0xK3fff8000000000000000, fp128 0xL1, ppc_fp128 0xM3FF00000000000000000000000000000 }
@"quoted" = global [6 x i8] c"\41\5c\x\22	"
@"\31st" = global <{}> <{}>
@a$b = global [0 x {}] []
@"" = global <2 x i1> <i1 true, i1 0>

declare cc 10 void @numbered(i8 signext %0, i8, i8 %named)

!\31\20x = !{! 0}
!0 = !{! "text", !{null}}
