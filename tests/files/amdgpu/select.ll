; RUN: llwright opt -p select-accelerator-code --stats %s
; LLVM: 19 22

$group = comdat any
$host = comdat any

@0 = global i32 0
@1 = constant [1 x ptr] [ptr getelementptr (i8, ptr @through_table, i64 1)]
@guard = linkonce_odr global i8 0, comdat($group), !associated !2
@looked_up = global i32 7
@ring = global ptr @ring
@llvm.compiler.used = appending global [1 x ptr] [ptr @looked_up], section "llvm.metadata"
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @host, ptr null }]

@alias = alias void (), ptr @group
@unused_alias = alias void (), ptr @group

declare i32 @personality(...)

declare amdgpu_kernel void @declared_kernel()

define internal amdgpu_kernel void @kernel(ptr %out) personality ptr @personality {
  store ptr @1, ptr %out, align 8
  call void @alias()
  ret void
}

define void @through_table() {
  ret void
}

define linkonce_odr void @group() comdat {
  ret void
}

; This comment goes with its function.
define linkonce_odr void @host() comdat {
  store i32 1, ptr @0, align 4
  ret void
}

!annotations = !{!0, !1}

!0 = !{ptr @kernel, !"kernel"}
!1 = !{ptr @host, i64 ptrtoint (ptr @host to i64)}
!2 = !{ptr @ring}

^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (name: "host")
