; RUN: llwright opt -p simplify %s
; LLVM: 22
target datalayout = "e-i64:64-ni:1"

; The copy goes through an `i64`. The first field must not spoil the second.
define i32 @beside_poison() {
  %word = alloca i64
  %from = alloca { i32, i32 }
  %to = alloca { i32, i32 }
  store i64 0, ptr %word
  store { i32, i32 } { i32 poison, i32 5 }, ptr %from
  call void @llvm.memcpy.p0.p0.i64(ptr %word, ptr %from, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %word, i64 8, i1 false)
  %second = getelementptr { i32, i32 }, ptr %to, i32 0, i32 1
  %five = load i32, ptr %second
  ret i32 %five
}

; A collector would lose sight of a pointer that travels as an integer.
define void @managed(ptr %to, ptr %from) {
  %pair = alloca { ptr addrspace(1), i64 }
  call void @llvm.memcpy.p0.p0.i64(ptr %pair, ptr %from, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %pair, i64 16, i1 false)
  ret void
}

; It has too many lanes to fill them one by one, and no integer can be cast to it.
define <257 x ptr> @wide() {
  %lanes = alloca <257 x ptr>
  call void @llvm.memset.p0.i64(ptr %lanes, i8 1, i64 2056, i1 false)
  %filled = load <257 x ptr>, ptr %lanes
  ret <257 x ptr> %filled
}

; The second lane is three bytes on since LLVM 18, and four bytes on before.
define i8 @narrow_lanes(<12 x i8> %bytes) {
  %lanes = alloca <4 x i24>
  store <12 x i8> %bytes, ptr %lanes
  %second = getelementptr <4 x i24>, ptr %lanes, i64 0, i64 1
  %byte = load i8, ptr %second
  ret i8 %byte
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
