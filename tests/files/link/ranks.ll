; RUN: llwright link %s inputs/ranks.ll
; LLVM: 9 14

@strong_weak = global i32 1
@weak_strong = weak global i32 1
@weak_weak = weak_odr global i32 1
@linkonce_weak = linkonce global i32 1
@weak_common = weak global i32 1
@common_larger = common global i8 0, align 16
@available_available = available_externally global i32 1
@maybe_declared = extern_weak global i32
@narrowest = protected unnamed_addr global i32 1
@read_only = external constant i32
@elsewhere = external global i32
@unused = linkonce_odr global i32 1
@shadowed = internal global i32 1
@0 = private constant i32 1
@uses = global [7 x i32*] [i32* @linkonce_weak, i32* @available_available, i32* @maybe_declared, i32* @read_only, i32* @elsewhere, i32* @shadowed, i32* @0]
@byte = global i8* @common_larger
