; RUN: llwright opt -p igc-upgrade-intrinsic-prefix,igc-upgrade-resource-access %s
; RUN: llwright opt -p 'igc-upgrade-intrinsic-prefix,igc-upgrade-resource-access<abi=2024>' %s
; LLVM: 9 14

define float @shader(float, i32) {
  %3 = call float @genx.GenISA.lodptr(float %0, float %0, float %0, float %0, i32 %1, i16 5)
  ret float %3
}

declare float @genx.GenISA.lodptr(float, float, float, float, i32, i16)
