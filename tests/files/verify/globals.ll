; RUN: llwright verify --message-format short %s
; LLVM: 22
target datalayout = "e-i64:63"

$group = comdat any

@declared = external global i32
@private = private hidden global i32 0
@imported = dllimport global i32 0
@common = common global i32 1
@appended = appending global i32 0
@scalable = global <vscale x 1 x i8> zeroinitializer
@homeless = global i32 0, comdat($missing)
@grouped = external global i32, comdat($group)
@dangling = alias i32, ptr @declared
@ping = alias i32, ptr @pong
@pong = alias i32, ptr @ping
@entry = global ptr blockaddress(@f, %start)
@signed = global ptr ptrauth (ptr @f, i64 0)
@llvm.used = appending global [1 x ptr] [ptr null]
@llvm.global_ctors = appending global [1 x ptr] [ptr @f]

declare internal void @hidden()
declare void @takes(token)
declare fastcc void @variadic(...)
declare amdgpu_kernel i32 @kernel()

define void @llvm.mine() {
  ret void
}

define void @f() {
start:
  ret void
}

target triple = "x86_64"
