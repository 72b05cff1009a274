; RUN: llwright opt -p 'amdgpu-add-struct-for<name=loop_48;tls-size=48>' %s
; LLVM: 9 14

target datalayout = "A5"

; Function Attrs: nounwind
define void @parallel_struct_for(void (i8*)* %task) #0 {
  %buffer = alloca [1 x i8], i32 1, align 8, addrspace(5)
  %flat = addrspacecast [1 x i8] addrspace(5)* %buffer to [1 x i8]*
  %start = getelementptr [1 x i8], [1 x i8]* %flat, i64 0, i64 0
  call void @llvm.lifetime.start.p0i8(i64 1, i8* %start)
  call void %task(i8* %start)
  call void @llvm.lifetime.end.p0i8(i64 -1, i8* %start)
  ret void
}

declare void @llvm.lifetime.start.p0i8(i64, i8*)

declare void @llvm.lifetime.end.p0i8(i64, i8*)

attributes #0 = { nounwind }
