; RUN: llwright verify --message-format short %s
; LLVM: 22
@bad = global i64 ptrtoint (ptr addrspace(1) bitcast (ptr @bad to ptr addrspace(1)) to i64)

define void @f(i32 %i, float %x, ptr %p, <2 x i32> %v) {
  add float %x, %x
  fneg i32 %i
  icmp eq float %x, %x
  select i32 %i, i32 0, i32 1
  select nnan i1 true, i32 0, i32 1
  trunc i32 %i to i32
  sitofp <2 x i32> %v to float
  bitcast i32 %i to double
  bitcast ptr %p to i64
  insertelement <2 x i32> %v, float %x, i32 0
  shufflevector <2 x i32> %v, <2 x i32> %v, <2 x i32> <i32 0, i32 4>
  shufflevector <2 x i32> %v, <2 x i32> %v, <2 x i32> %v
  insertvalue { i32 } poison, float %x, 0
  getelementptr i8, ptr %p, float %x
  getelementptr i8, <4 x ptr> poison, <2 x i32> %v
  ret void
}
