; RUN: llwright link %s inputs/comdats.ll
; RUN: llwright link --message-format short %s inputs/comdats-broken.ll
; LLVM: 22

$any = comdat any
$large = comdat any
$same = comdat samesize
$exact = comdat exactmatch
$both = comdat nodeduplicate

@any = weak_odr global i32 1, comdat
@companion = linkonce_odr global i32 1, comdat($any)
@large = weak_odr global i8 1, comdat
@same = weak_odr global i32 1, comdat
@exact = weak_odr global { ptr, i32 } { ptr @any, i32 zeroinitializer }, comdat
@both.first = global i32 1, comdat($both)
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @init, ptr @any }]
@list = appending global [2 x i8] c"ab"

define internal void @init() comdat($any) {
  ret void
}
