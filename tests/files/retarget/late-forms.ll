; Forms that came later than their keywords did.
; RUN: llwright retarget --to 21 %s
; LLVM: 21
; RUN: llwright retarget --to 9 --message-format short %s
; LLVM: none
@early = global ptr dso_local_equivalent @f

define void @f(<vscale x 1 x i8> %v, <2 x float> %x, <1 x i64> %m) {
  %stack = alloca i8, addrspace(5)
  %equal = icmp eq <vscale x 1 x i8> %v, %v
  %rounded = call <2 x i32> @llvm.lround.v2i32.v2f32(<2 x float> %x)
  %shifted = call <1 x i64> @llvm.x86.mmx.psll.d(<1 x i64> %m, <1 x i64> %m)
  call void @g() [ "note"(metadata !"text") ]
  %out = callbr i32 asm "", "=r"()
          to label %next []

next:
  ret void
}

declare void @g()
declare <2 x i32> @llvm.lround.v2i32.v2f32(<2 x float>)
declare <1 x i64> @llvm.x86.mmx.psll.d(<1 x i64>, <1 x i64>)
