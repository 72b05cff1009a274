; Each command keeps one of the calls.
; RUN: grep -v '^  %[b-z]' %s | llwright opt -p igc-upgrade-resource-access -
; RUN: grep -v '^  %[ac-z]' %s | llwright opt -p igc-upgrade-resource-access -
; RUN: grep -v '^  %[abd-z]' %s | llwright opt -p 'igc-upgrade-resource-access<abi=2024>' -
; RUN: grep -v '^  %[a-ce-z]' %s | llwright opt -p igc-upgrade-resource-access -
; RUN: grep -v '^  %[a-df-z]' %s | llwright opt -p igc-upgrade-resource-access -
; RUN: grep -v '^  %[a-e]' %s | llwright opt -p igc-upgrade-resource-access -
; RUN: llwright opt -p 'igc-upgrade-resource-access<abi=1999>' %s

define void @shader(i8 %c) {
  %a = call i8 @genx.GenISA.ld.few(i32 0)
  %b = call i8 @llvm.genx.GenISA.lodptr.mixed(i8 %c, i8 %c, i16 0, i8 %c, i32 0, i32 0)
  %c8192 = call i8 @llvm.genx.GenISA.lodptr(i8 %c, i8 %c, i8 %c, i8 %c, i32 8192, i32 0)
  %d = call i8 @llvm.genx.GenISA.lodptr.narrow(i8 %c, i8 %c, i8 %c, i8 %c, i32 0, i8 %c)
  %e = call fp128 @llvm.genx.GenISA.lodptr.quad(i8 %c, i8 %c, i8 %c, i8 %c, i32 0, i32 0)
  %f = call i8 @llvm.genx.GenISA.lodptr(i8 %c, i8 %c, i8 %c, i8 %c, i32 undef, i32 0)
  ret void
}

declare i8 @genx.GenISA.ld.few(i32)
declare i8 @llvm.genx.GenISA.lodptr(i8, i8, i8, i8, i32, i32)
declare i8 @llvm.genx.GenISA.lodptr.mixed(i8, i8, i16, i8, i32, i32)
declare i8 @llvm.genx.GenISA.lodptr.narrow(i8, i8, i8, i8, i32, i8)
declare fp128 @llvm.genx.GenISA.lodptr.quad(i8, i8, i8, i8, i32, i32)
declare void @llvm.genx.GenISA.GetBufferPtr.p1245184i32()
