@strong_weak = weak global i32 2
@weak_strong = global i32 2
@weak_weak = weak global i32 2
@linkonce_weak = weak global i32 2
@weak_common = common global i32 0
@common_larger = common global i64 0, align 8
@available_available = available_externally global i32 2
@maybe_declared = external global i32
@narrowest = external hidden local_unnamed_addr global i32
@read_only = external global i32
@elsewhere = addrspace(1) global i32 2
@shadowed = global i32 2
@shadowed.1 = global i32 2

; A comment that stands alone.

@0 = private constant i32 2
@more = global i32* @0
