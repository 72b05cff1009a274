; RUN: llwright extract --func filter --message-format short %s
; RUN: llwright extract --func coroutine --message-format short %s
; LLVM: none
; RUN: llwright extract --func parent --func filter %s
; LLVM: 22
@resumers = private constant [1 x ptr] [ptr @coroutine]

define void @parent() {
  %slot = alloca i32
  call void (...) @llvm.localescape(ptr %slot)
  ret void
}

define ptr @filter(ptr %frame) {
  %slot = call ptr @llvm.localrecover(ptr @parent, ptr %frame, i32 0)
  ret ptr %slot
}

define void @coroutine() {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @resumers)
  ret void
}

declare void @llvm.localescape(...)
declare ptr @llvm.localrecover(ptr, ptr, i32)
declare token @llvm.coro.id(i32, ptr, ptr, ptr)
