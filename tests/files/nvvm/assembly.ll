; Operands that libNVVM does not take in inline assembly.
; RUN: llwright retarget --to nvvm %s
; LLVM: 7
; PTX: @%operand2 st.u32
; PTX: add.f16x2
target triple = "nvptx64-nvidia-cuda"

define i1 @predicates(ptr %p, i32 %v, i1 %mask) {
  call void asm sideeffect "@$2 st.u32 [$0], ${1}; // costs $$1", "l,r,b"(ptr %p, i32 %v, i1 %mask)
  %flipped = call i1 asm "not.pred $0, $0;", "=b,0"(i1 %mask)
  ret i1 %flipped
}

define i128 @wide(i128 %v, i32 %n) {
  %pair = call { i128, i32 } asm "mov.b128 $0, $2; add.u32 $1, $1, 1;", "=q,=r,q,1"(i128 %v, i32 %n)
  %copy = extractvalue { i128, i32 } %pair, 0
  ret i128 %copy
}

define <2 x half> @vector(<2 x half> %x) {
  %sum = call <2 x half> asm "add.f16x2 $0, $1, $1;", "=r,r"(<2 x half> %x)
  ret <2 x half> %sum
}
