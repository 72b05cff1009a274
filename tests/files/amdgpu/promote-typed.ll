; RUN: llwright opt -p promote-pointer-kernargs-to-global,promote-pointer-kernargs-to-global %s
; LLVM: 5 14

%pair = type { i32, float }

define amdgpu_kernel void @kernel(%pair*, i32* %out) {
  %2 = getelementptr %pair, %pair* %0, i64 0, i32 0
  %out.flat = load i32, i32* %2, align 4
  store i32 %out.flat, i32* %out, align 4
  ret void
}
