; RUN: llwright opt -p promote-pointer-kernargs-to-global --stats %s
; LLVM: 15 22

target datalayout = "A5"

define amdgpu_kernel void @kinds(ptr %flat, ptr byref(i32) %segment, ptr addrspace(3) %lds, ptr %done, ptr %unused, <2 x ptr> %lanes) {
  %global = addrspacecast ptr %done to ptr addrspace(1)
  %x = load i32, ptr %segment, align 4
  store i32 %x, ptr addrspace(3) %lds, align 4
  store <2 x ptr> %lanes, ptr addrspace(1) %global, align 16
  store ptr %flat, ptr %flat, align 8
  ret void
}

; The directive orders two uses, and the parameter is left with one.
define amdgpu_kernel void @ordered(ptr %0) {
  store i32 0, ptr %0, align 4
  store i32 1, ptr %0, align 4
  ret void
  uselistorder ptr %0, { 1, 0 }
}

define void @no_kernel(ptr %p) {
  store i32 0, ptr %p, align 4
  ret void
}

declare amdgpu_kernel void @declared(ptr)
