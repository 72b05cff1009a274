; RUN: llwright opt -p 'set-function<name=shader;cc=fastcc>' --message-format short %s
; LLVM: none
; RUN: llwright opt -p 'set-function<name=shader;cc=amdgpu_cs_chain>' %s
; LLVM: 22
define amdgpu_cs void @shader(ptr captures(none) %next) {
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr %next, i32 0, i32 inreg 0, i32 0, i32 0)
  unreachable
}

declare void @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr, i32, i32, i32, i32, ...)
