$any = comdat any
$large = comdat largest
$same = comdat samesize
$exact = comdat exactmatch
$both = comdat nodeduplicate

@any = global i32 2, comdat
@any.alias = alias i32, ptr @any
@large = weak_odr global i64 2, comdat
@same = weak_odr global float 2.0, comdat
@exact = weak_odr global { ptr, i32 } { ptr @any, i32 0 }, comdat
@both.second = global i32 2, comdat($both)
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 2, ptr @init, ptr @any }, { i32, ptr, ptr } { i32 3, ptr @start, ptr null }]
@list = appending global [1 x i8] zeroinitializer

define internal void @init() comdat($any) {
  ret void
}

declare void @start()
