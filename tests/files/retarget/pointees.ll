; RUN: llwright retarget --to 7 %s
; LLVM: 7
%node = type { ptr, ptr, i32 }

@head = global ptr null
@first = global %node { ptr @first, ptr @name, i32 1 }
@name = constant [2 x i8] c"a\00"
@other = alias i32, ptr @first
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @link, ptr null }]

define void @link() {
  store ptr @first, ptr @head
  ret void
}

; The field and the variable learn their types from the loop.
define i32 @last() {
entry:
  %start = load ptr, ptr @head
  br label %loop
loop:
  %at = phi ptr [ %start, %entry ], [ %next, %loop ]
  %next = load ptr, ptr %at
  %done = icmp eq ptr null, %next
  br i1 %done, label %end, label %loop
end:
  %field = getelementptr %node, ptr %at, i64 0, i32 2
  %value = load i32, ptr %field
  ret i32 %value
}

; The slot is never cast, and a value is cast to a type only once.
define void @spilled(ptr %p, ptr %callback, ptr byval(%node) %copy) {
  %slot = alloca ptr
  store ptr %p, ptr %slot
  %again = load ptr, ptr %slot
  store double 1.0, ptr %again
  store i16 2, ptr %again
  store i16 3, ptr %again
  call void %callback(ptr %copy)
  call void asm "", "=*m"(ptr elementtype(i64) %p)
  %lanes = getelementptr i32, ptr %p, <2 x i64> <i64 0, i64 1>
  %loaded = call <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr> align 4 %lanes, <2 x i1> splat (i1 true), <2 x i32> poison)
  ret void
}

declare <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr>, <2 x i1>, <2 x i32>)
