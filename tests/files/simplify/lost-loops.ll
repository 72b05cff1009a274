; RUN: llwright opt -p simplify %s
; LLVM: 22
declare void @use(i32)

; Each loop decides the next. The first never takes its back edge, and the second never reaches it.
define i32 @chain() {
entry:
  br label %first
first:
  %i = phi i32 [ 1, %entry ], [ %i.next, %first ]
  %i.next = add i32 %i, 1
  br i1 false, label %first, label %second
second:
  %j = phi i32 [ %i.next, %first ], [ %j.next, %body ]
  %enters = icmp ne i32 %i.next, 2
  br i1 %enters, label %body, label %third
body:
  %j.next = add i32 %j, 1
  br label %second
third:
  %k = phi i32 [ %j, %second ], [ %k.next, %third ]
  call void @use(i32 %k)
  %k.next = add i32 %k, 1
  %repeats = icmp ne i32 %j, 2
  br i1 %repeats, label %third, label %done
done:
  ret i32 %k.next
}
