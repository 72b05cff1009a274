; RUN: llwright retarget --to nvvm --message-format short %s
target triple = "nvptx64-nvidia-cuda"

define void @throws() personality ptr null {
  invoke void @throws() to label %done unwind label %caught

caught:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception

done:
  ret void
}

define ptx_kernel void @kernel(ptr %p, ptr addrspace(3) %shared, ptr addrspace(4) %constant) {
  call void @throws() [ "tag"(i32 1) ]
  %huge = alloca i8, align 16777216
  %bits = load <8 x i1>, ptr %p
  %global = addrspacecast ptr addrspace(3) %shared to ptr addrspace(1)
  %cluster = addrspacecast ptr %p to ptr addrspace(7)
  %wide = load i96, ptr %p
  %quotient = udiv i96 %wide, %wide
  %real = uitofp i96 %wide to float
  %unaligned = load atomic i32, ptr %p monotonic, align 2
  %too_early = atomicrmw xchg ptr %p, i128 0 monotonic
  call void @llvm.memset.p4.i64(ptr addrspace(4) %constant, i8 0, i64 1, i1 false)
  %caller = call ptr @llvm.returnaddress(i32 0)
  call void @llvm.my.own()
  call void @llvm.nvvm.compiler.error.p0(ptr %p)
  %leading = call i32 @llvm.nvvm.flo.u.i32(i32 1, i1 false)
  call void asm sideeffect inteldialect "nop", ""()
  call void asm sideeffect "st.u32 $0, 1;", "=*m"(ptr elementtype(i32) %p)
  call void asm sideeffect "// $0", "r"(<4 x float> zeroinitializer)
  ret void
}

declare void @llvm.my.own()

define void @annotated() {
  call void @annotated()
  ret void
}

!nvvm.annotations = !{!0}

!0 = !{ptr @annotated, !"kernel", i32 1}
