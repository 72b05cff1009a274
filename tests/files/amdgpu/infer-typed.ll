; RUN: llwright opt -p infer-address-spaces %s
; LLVM: 9 14

%cell = type { i32, float }

@cells = addrspace(3) global [4 x %cell] undef

define void @pointees(i8 addrspace(1)* %bytes) {
  %1 = addrspacecast i8 addrspace(1)* %bytes to %cell*
  %2 = getelementptr %cell, %cell* %1, i64 1, i32 1
  %3 = bitcast float* %2 to i32*
  %4 = load i32, i32* %3, align 4
  store i32 %4, i32* getelementptr ([4 x %cell], [4 x %cell]* addrspacecast ([4 x %cell] addrspace(3)* @cells to [4 x %cell]*), i64 0, i64 2, i32 0), align 4
  %5 = ptrtoint %cell* %1 to i64
  %6 = inttoptr i64 %5 to i8*
  call void @llvm.memset.p0i8.i64(i8* %6, i8 0, i64 8, i1 false)
  ret void
}

declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i1)
