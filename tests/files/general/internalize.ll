; RUN: llwright opt -p 'internalize<keep=k?;keep=nick*>' %s
; RUN: llwright opt -p 'internalize<keep=k?;keep=nick*>,globaldce' %s
; LLVM: 9 14
; RUN: (cat %s; echo 'declare void @new() nosanitize_coverage') | llwright opt -p internalize | grep comdat
; RUN: llwright opt --llvm 14 -p internalize %s | grep '^\$'
; RUN: llwright opt -p 'internalize<keep=k[1>' %s
; LLVM: none

$sole = comdat any
$pair = comdat any
$used = comdat any
$aliased = comdat any

@k1 = global i32* @pair
@k12 = hidden global i32 0
@sole = linkonce_odr global i32 0, comdat
@pair = linkonce_odr global i32 0, comdat
@pair.second = internal global i32 0, comdat($pair)
@used = linkonce_odr global i8 0, comdat
@used.second = linkonce_odr global i8 0, comdat($used)
@compiler_used = global i8 0
@aliased = weak_odr global i8 0, comdat
@exported = dllexport global i32 0
@set_by_host = externally_initialized global i32 0
@__stack_chk_guard = global i64 0
@llvm.used = appending global [1 x i8*] [i8* @used], section "llvm.metadata"
@llvm.compiler.used = appending global [1 x i8*] [i8* @compiler_used], section "llvm.metadata"

@nickname = alias i8, i8* @aliased

!list = !{!0}

!0 = !{i32** @k1, i32* @k12}
