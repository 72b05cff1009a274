; RUN: llwright retarget --to nvvm --message-format short %s
target triple = "nvptx64-nvidia-cuda"

@local = thread_local global i32 0
@"seen.outside" = global i32 0
@optional = extern_weak global i32
@private = addrspace(5) global i32 0
@tile = addrspace(3) global i32 1
@odd = global i24 0
@flag = global i1 true
@into_shared = global ptr addrspacecast (ptr addrspace(3) @tile to ptr)
@distance = global i64 sub (i64 ptrtoint (ptr @odd to i64), i64 ptrtoint (ptr @flag to i64))
@itself = global ptr @itself
@label = global ptr blockaddress(@jumps, %there)
@quad = global fp128 0xL0
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 0, ptr @collected, ptr null }]

@of_variable = alias i24, ptr @odd
@replaceable = weak alias void (), ptr @collected
@chosen = ifunc void (), ptr @resolver

define void @collected() gc "shadow-stack" {
  ret void
}

define ptr @resolver() prefix i32 1 {
  ret ptr null
}

define void @twice() returns_twice {
  ret void
}

define void @clusters() "nvvm.blocksareclusters" {
  ret void
}

define void @empty({} %nothing) {
  ret void
}

define void @holds_odd({ i24 } %odd) {
  ret void
}

define void @jumps(ptr %to) {
  indirectbr ptr %to, [label %there]

there:
  ret void
}
