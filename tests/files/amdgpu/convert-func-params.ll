; RUN: llwright opt -p 'amdgpu-convert-func-params<mcpu=gfx1030>' --stats %s
; LLVM: 15 22

target datalayout = "A5"

$helper = comdat any
$runtime_shared = comdat any

@entries = global [1 x ptr] [ptr @runtime_shared]

declare void @runtime_elsewhere(ptr, i32)

declare hidden void @external(ptr)

define linkonce_odr dso_local protected void @helper(ptr %p) comdat {
  ret void
}

define weak_odr protected void @runtime_shared(ptr noalias align 16 %p, ptr %unused) #0 section ".text.k" comdat {
  call void @helper(ptr %p)
  ret void
}

define amdgpu_kernel void @kernel(ptr addrspace(3) %lds, ptr byref(i32) %segment) #1 {
  ret void
}

attributes #0 = { nounwind "target-cpu"="x86-64" "target-features"="+sse2" }
attributes #1 = { "amdgpu-flat-work-group-size"="64,64" }
