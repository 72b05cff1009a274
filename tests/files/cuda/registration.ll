; RUN: llwright patch-hostside --hostrawfile %s --devicellfile inputs/small.ll --hostpatchedfile -
; LLVM: 15 22
; Registration goes, with its alias, its comdat and its entries in lists. The program's own stay.

$__hip_gpubin_handle = comdat any

@__hip_gpubin_handle = linkonce hidden global ptr null, comdat
@__hip_cuid_1f = global i8 0
@__cuda_fatbin_wrapper = internal constant i32 0
@__fatbinwrap__nv_1f = alias i32, ptr @__cuda_fatbin_wrapper
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @__cuda_module_ctor, ptr null }, { i32, ptr, ptr } { i32 65535, ptr @own, ptr null }]
@llvm.compiler.used = appending global [1 x ptr] [ptr @__hip_cuid_1f], section "llvm.metadata"

define internal void @__cuda_module_ctor() {
  call void @__cudaRegisterLinkedBinary__nv_1f(ptr @__cuda_fatbin_wrapper)
  ret void
}

define internal void @own() {
  ret void
}

declare void @__cudaRegisterLinkedBinary__nv_1f(ptr)
declare void @__hipUnregisterFatBinary(ptr)
