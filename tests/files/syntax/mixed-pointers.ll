; RUN: llwright fmt %s
; LLVM: 22

; One `ptr` anywhere makes every `T*` a `ptr`, as LLVM reads it.
define i32* @f(i8 addrspace(1)* %p, i64** %q) {
  %a = getelementptr i32, i16 addrspace(1)* %p, i64 1
  store ptr null, float* %q
  %max = call i8 @llvm.umax(i8 1, i8 2)
  ret i8* %q
}
