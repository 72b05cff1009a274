; RUN: llwright verify %s
; LLVM: 14
%node = type { i32, %node* }

@head = global %node { i32 1, %node* @head }
@bytes = alias i8, bitcast (%node* @head to i8*)
@llvm.used = appending global [1 x i8*] [i8* @bytes]

declare void @take(%node* byval(%node), i32 (i32)*)
declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i1)

define i32 @walk(%node* %start, i32 (i32)* %visit) {
entry:
  %copy = alloca %node
  %raw = bitcast %node* %copy to i8*
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %raw, i8* @bytes, i64 16, i1 false)
  br label %loop
loop:
  %at = phi %node* [ %start, %entry ], [ %next, %loop ]
  %link = getelementptr %node, %node* %at, i64 0, i32 1
  %next = load %node*, %node** %link
  store %node* %copy, %node** %link
  %end = icmp eq %node* %next, null
  br i1 %end, label %done, label %loop
done:
  call void @take(%node* byval(%node) %at, i32 (i32)* %visit)
  %seen = call i32 %visit(i32 0)
  ret i32 %seen
}
