; The other input's comdat wins, and has no `@second`.
; RUN: llwright link inputs/smaller-comdat.ll %s --message-format short
; LLVM: none
$first = comdat any

@first = weak_odr global i8 0, comdat
@second = weak_odr global i8 0, comdat($first)
@user = global ptr @local

@local = internal alias i8, ptr @second
