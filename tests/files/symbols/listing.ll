; RUN: llwright symbols %s
; RUN: llwright symbols -Cpg --defined-only %s
; RUN: llwright symbols -C --format json inputs/runtime.ll
; RUN: llwright symbols -u --fail-on-undefined %s inputs/runtime.ll
; RUN: llwright symbols -u --fail-on-undefined --allow '_Z*' --allow 'hid*' %s inputs/runtime.ll
; LLVM: none

@data = global [4 x ptr] [ptr @maybe, ptr @_Z7missingi, ptr @_Z5startv, ptr @hidden_away]
@local = internal constant i8 0
@private = private constant i8 0
@tentative = common global i8 0
@"two\0Alines\FF" = weak global i8 0
@maybe = extern_weak global i8
@never_used = external global i8
@hidden_away = external global i8
@llvm.used = appending global [1 x ptr] [ptr @local], section "llvm.metadata"

@nickname = alias void (), ptr @_ZN4core3fmt5write17h0123456789abcdefE

define void @_ZN4core3fmt5write17h0123456789abcdefE() {
  ret void
}

define linkonce_odr void @_ZN5Shape4areaEv() {
  ret void
}

declare void @_Z7missingi(i32)

declare void @_Z5startv()
