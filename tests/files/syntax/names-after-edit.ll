; RUN: llwright opt -p promote-pointer-kernargs-to-global,infer-address-spaces %s
; LLVM: 14

; Numbers close up over what has gone, in labels, comments and block addresses too.
@target = global i8* blockaddress(@k, %4)

define amdgpu_kernel void @k(i32* %p, i32 %p.global) {
  %1 = bitcast i32* %p to float*
  %2 = bitcast float* %1 to i32*
  br label %3

; <label>:3:                                      ; preds = %0
  br label %4

4:                                                ; preds = %3
  store i32 %p.global, i32* %2
  ret void
}
