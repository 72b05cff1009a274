; RUN: llwright opt -p promote-pointer-kernargs-to-global,infer-address-spaces %s
; LLVM: 14

; Numbers close up over what has gone, in labels, comments and block addresses too.
; A new name yields to an old one.
@target = global i8* blockaddress(@k, %3)

define amdgpu_kernel void @k(i32* %p, i32 %p.global, i32 addrspace(3)* %shared) {
  %1 = addrspacecast i32 addrspace(3)* %shared to i32*
  br label %2

; <label>:2:                                      ; preds = %0
  br label %3

3:                                                ; preds = %2
  %4 = load i32, i32* %1
  store i32 %4, i32* %p
  ret void
}
