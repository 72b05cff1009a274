$any = comdat samesize
$large = comdat largest
$same = comdat samesize
$exact = comdat exactmatch

@any = weak_odr global i32 2, comdat
@leaderless = weak_odr global i8 2, comdat($large)
@same = weak_odr global i64 2, comdat
@exact = weak_odr global { ptr, i32 } { ptr @same, i32 0 }, comdat
@llvm.global_ctors = appending constant [0 x { i32, ptr, ptr }] zeroinitializer
@list = appending global [1 x i16] [i16 1]
