; LLVM: 22

define void @f(i32 %i) {
  add i32 %i, 1, !noalias.addrspace !{i32 0, i32 1} ; error[metadata]: `!noalias.addrspace` needs an instruction that accesses memory
  ret void
}

define void @f(i32 %i) {
  add i32 %i, 1, !range !{i32 0, i32 1} ; error[metadata]: `!range` needs a `load` or a call
  ret void
}

define void @f(ptr %p) {
  load i32, ptr %p, !range !{i32 0} ; error[metadata]: `!range` needs one or more pairs of bounds
  ret void
}

define void @f(ptr %p) {
  load i32, ptr %p, !range !{i32 3, i32 3} ; error[metadata]: `!range` needs ranges that are neither empty nor full
  ret void
}

define void @f(ptr %p) {
  load ptr, ptr %p, !nonnull !{i8 0} ; error[metadata]: `!nonnull` needs an empty node
  ret void
}

define void @f(ptr %p) {
  load i32, ptr %p, !dereferenceable !{i64 1} ; error[metadata]: `!dereferenceable` needs a `load` of a pointer, or an `inttoptr`
  ret void
}

define void @f(ptr %p) {
  load ptr, ptr %p, !dereferenceable !{i32 1} ; error[metadata]: `!dereferenceable` needs a node with one `i64`
  ret void
}

define void @f() {
  fence acquire, !invariant.group !{} ; error[metadata]: `!invariant.group` needs a `load` or a `store`
  ret void
}

define void @f() {
  fence acquire, !llvm.access.group !{i8 0} ; error[metadata]: `!llvm.access.group` needs a `distinct !{}`, or a list of such
  ret void
}

define void @f() {
  fence acquire, !annotation !{} ; error[metadata]: `!annotation` needs one or more strings
  ret void
}

define void @f() {
  fence acquire, !callsite !{i64 1} ; error[metadata]: `!callsite` needs a call, and a list of integers
  ret void
}

define void @f(ptr %p) {
  call void %p(), !memprof !{!{!{i64 1}}} ; error[metadata]: `!memprof` needs a call, and nodes that each hold a call stack and a string
  ret void
}

define void @f(ptr %p) {
  call void %p(), !memprof !{!{!{i64 1}, !"cold", !"more"}} ; error[metadata]: `!memprof` needs a call, and nodes that each hold a call stack and a string
  ret void
}

define void @f(ptr %p) {
  load ptr, ptr %p, !nofree !{} ; error[metadata]: `!nofree` needs an `inttoptr` and an empty node
  ret void
}

define void @f(ptr %p) {
  call void %p(), !alloc_token !{!"int"} ; error[metadata]: `!alloc_token` needs a call, a string and an integer
  ret void
}

define void @f(ptr %p) {
  call void %p(), !callee_type !{!{i64 0, !"name"}} ; error[metadata]: `!callee_type` needs a call, and nodes that each hold a name that ends in `.generalized`, in the form of its release
  ret void
}

define void @f() {
  fence acquire, !mmra !{!"alone"} ; error[metadata]: `!mmra` needs a pair of strings, or a list of such
  ret void
}

define void @f(ptr %p, i32 %i) {
  store i32 %i, ptr %p, !captures !{!"address"} ; error[metadata]: `!captures` needs a `store` of a pointer
  ret void
}

define void @f(ptr %p) {
  store ptr %p, ptr %p, !captures !{!"none"} ; error[metadata]: `!captures` needs one or more parts of a pointer, such as `!"address"`
  ret void
}

define void @f(float %x) {
  fadd float %x, %x, !fpmath !{float -1.0} ; error[metadata]: `!fpmath` needs a node with one positive `float`
  ret void
}

declare !prof !{!"function_entry_count", i64 1} void @f() ; error[metadata]: `!prof` needs a function with a body

define void @f() !prof !0 !prof !0 { ret void } ; error[metadata]: `!prof` needs to stand only once on a function
!0 = !{!"function_entry_count", i64 1}

define void @f() !prof !{!"calls", i64 1} { ret void } ; error[metadata]: `!prof` needs `!"function_entry_count"` and a number

@g = global i8 0, !associated !{ptr @g} ; error[metadata]: `!associated` needs one other global

@g = global i8 0, !absolute_symbol !{i8 0, i8 1} ; error[metadata]: `!absolute_symbol` needs integers as wide as a pointer

define void @f(ptr %p) {
  call void %p(), !prof !{i32 1} ; error[metadata]: `!prof` needs a name and a value
  ret void
}

define void @f() {
  fence acquire, !prof !{!"branch_weights", i32 1} ; error[metadata]: `!prof` needs a branch, a `select` or a call for its weights
  ret void
}

define void @f(ptr %p) {
  call void %p(), !prof !{!"branch_weights", !"often"} ; error[metadata]: `!prof` needs integers as its weights
  ret void
}

define void @f(ptr %p) {
  call void %p(), !prof !{!"VP", i32 0, i64 1, i64 1} ; error[metadata]: `!prof` needs a kind, a total, and pairs of a value and a count
  ret void
}

define void @f(ptr %p) {
  call void %p(), !prof !{!"guess", i32 0} ; error[metadata]: `!prof` needs `!"branch_weights"` or `!"VP"` as its name
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"f"} ; error[metadata]: a module flag must hold a behaviour, a name and a value

!llvm.module.flags = !{!0}
!0 = !{i32 1, i32 1, i32 1} ; error[metadata]: the name of a module flag must be a string

!llvm.module.flags = !{!0}
!0 = !{i32 3, !"f", i32 1} ; error[metadata]: the value of the module flag `f` must be a node with a name and a value

!llvm.module.flags = !{!0}
!0 = !{i32 5, !"CG Profile", !{i8 0}} ; error[metadata]: the value of the module flag `CG Profile` must be a list of nodes that each hold two functions and a count

!llvm.module.flags = !{!0}
!0 = !{i32 8, !"f", i32 -1} ; error[metadata]: the value of the module flag `f` must be an integer that is not negative

!llvm.module.flags = !{!0} ; error[metadata]: the module flags `aarch64-elf-pauthabi-platform` and `aarch64-elf-pauthabi-version` must be given together
!0 = !{i32 1, !"aarch64-elf-pauthabi-version", i32 1}

!llvm.module.flags = !{!0} ; error[metadata]: the module flag `Linker Options` has become `!llvm.linker.options`
!0 = !{i32 6, !"Linker Options", !{}}

!llvm.module.flags = !{!0, !1}
!0 = !{i32 1, !"f", i32 1}
!1 = !{i32 3, !"r", !{!"f", i32 2}} ; error[metadata]: the flag `f` does not have the required value

define void @f(ptr %p) {
  load i32, ptr %p, !tbaa !0 ; error[metadata]: `!tbaa` needs a node as its access type
  ret void
}
!0 = !{!1, i32 0, i64 0}
!1 = !{!"int", !{!"root"}, i64 0}

define void @f(ptr %p) {
  load i32, ptr %p, !tbaa !0 ; error[metadata]: `!tbaa` needs integers after its two types
  ret void
}
!0 = !{!1, !1, !"offset"}
!1 = !{!"int", !{!"root"}, i64 0}

define void @f(ptr %p) {
  load i32, ptr %p, !tbaa !0 ; error[metadata]: `!tbaa` needs at most a 0 or a 1 at its end
  ret void
}
!0 = !{!1, !1, i64 0, i64 2}
!1 = !{!"int", !{!"root"}, i64 0}

define void @f(ptr %p) {
  load i32, ptr %p, !tbaa !0 ; error[metadata]: `!tbaa` needs types that do not hold themselves
  ret void
}
!0 = !{!2, !1, i64 0}
!1 = !{!"int", !{!"root"}, i64 0}
!2 = !{!"self", !2, i64 0}

define void @f(ptr %p) {
  load i32, ptr %p, !tbaa !0 ; error[metadata]: `!tbaa` needs its access type at its offset in its base type
  ret void
}
!0 = !{!2, !1, i64 0}
!1 = !{!"int", !{!"root"}, i64 0}
!2 = !{!"other", !{!"root"}, i64 0}

define void @f(ptr %p) {
  load i32, ptr %p, !tbaa !0 ; error[metadata]: `!tbaa` needs an offset within a field
  ret void
}
!0 = !{!2, !1, i64 0}
!1 = !{!"int", !{!"root"}, i64 0}
!2 = !{!"late", !1, i64 4}

define void @f(ptr %p) {
  load i32, ptr %p, !tbaa !0 ; error[metadata]: `!tbaa` needs `!2` to list a type and an offset for each field
  ret void
}
!0 = !{!2, !1, i64 0}
!1 = !{!"int", !{!"root"}, i64 0}
!2 = !{!"odd", !1, i64 0, !1}

define void @f(ptr %p) {
  load i32, ptr %p, !tbaa !0 ; error[metadata]: `!tbaa` needs the offsets in `!2` to ascend
  ret void
}
!0 = !{!2, !1, i64 0}
!1 = !{!"int", !{!"root"}, i64 0}
!2 = !{!"unsorted", !1, i64 4, !1, i64 0}

; LLVM: 16

define void @f(ptr %p) {
  load <2 x i32>, ptr %p, !range !{i32 0, i32 2} ; error[metadata]: `!range` needs an integer, not a vector
  ret void
}

define void @f() {
  fence acquire, !annotation !{!{!"a"}} ; error[metadata]: `!annotation` needs one or more strings
  ret void
}

; LLVM: 23

@g = global i8 0, !elf_section_properties !{i32 1} ; error[metadata]: `!elf_section_properties` needs two integers: a type and the size of an entry

define void @f(ptr %p) {
  call void %p(), !memprof !{!{!{i64 1}, !"cold"}} ; error[metadata]: `!memprof` needs a `!callsite` beside it
  ret void
}

define void @f() !reqd_work_group_size !{i32 1} { ret void } ; error[metadata]: `!reqd_work_group_size` needs three integers whose product fits into 64 bits

target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @f() "amdgpu-flat-work-group-size"="1,256" !reqd_work_group_size !{i32 1, i32 2, i32 4} { ret void } ; error[metadata]: `!reqd_work_group_size` needs `"amdgpu-flat-work-group-size"="8,8"` on its function

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"ptrauth-init-fini", i32 2} ; error[metadata]: the value of the module flag `ptrauth-init-fini` must be 0 or 1

!llvm.module.flags = !{!0} ; error[metadata]: the module flag `ptrauth-init-fini-address-discrimination` needs `ptrauth-init-fini`
!0 = !{i32 1, !"ptrauth-init-fini-address-discrimination", i32 1}

!llvm.module.flags = !{!0}
!0 = !{i32 7, !"amdgpu.buffer.oob.mode", i32 3} ; error[metadata]: the value of the module flag `amdgpu.buffer.oob.mode` must be 0, 1 or 2, with the behaviour 7

define void @f(ptr %p) {
  call void %p(), !prof !{!"VP", i32 0, i64 9, i64 1, i64 2, i64 1, i64 3} ; error[metadata]: `!prof` needs distinct integers as its values
  ret void
}

define void @f(ptr %p) {
  store i8 0, ptr %p, !mem.cache_hint !{i32 0, !{}} ; error[metadata]: `!mem.cache_hint` needs the numbers of operands that are pointers
  ret void
}

define void @f(ptr %p) {
  call void %p(), !mem.cache_hint !{} ; error[metadata]: `!mem.cache_hint` needs an instruction or an intrinsic that accesses memory
  ret void
}

define void @f(ptr %p) {
  load i8, ptr %p, !mem.cache_hint !{i32 0, !{!"a", !{}}} ; error[metadata]: `!mem.cache_hint` needs distinct strings as keys, each with a string or an integer
  ret void
}

define void @f(ptr %p) {
  load float, ptr %p, !nofpclass !{i32 0} ; error[metadata]: `!nofpclass` needs a mask of 10 bits that is not 0
  ret void
}

define void @f(ptr %p) {
  load i32, ptr %p, !nofpclass !{i32 3} ; error[metadata]: `!nofpclass` needs a `load` of a floating-point value
  ret void
}

define void @f(ptr %p) {
  store i8 0, ptr %p, !invariant.load !{} ; error[metadata]: `!invariant.load` needs a `load`, or a call of an intrinsic
  ret void
}

define void @f(ptr %p) {
  call i8 %p(), !noundef !{} ; error[metadata]: `!noundef` needs a `load` and an empty node
  ret void
}

define void @f(ptr %p) {
  call i8 %p(), !amdgpu.expected.active.lanes !{i64 1} ; error[metadata]: `!amdgpu.expected.active.lanes` needs a node with one `i32`
  ret void
}

define void @f(ptr %p) {
  call i8 %p(), !inline_history !{ptr @g} ; error[metadata]: `!inline_history` needs a call, and a list of functions
  ret void
}
@g = global i8 0

define void @f(ptr %p) {
  load i8, ptr %p, !mem.cache_hint !{i32 0} ; error[metadata]: `!mem.cache_hint` needs ascending numbers of operands, each followed by a node
  ret void
}
