; RUN: llwright verify --message-format short %s
; LLVM: 22
declare i32 @g()

define void @jumps(i32 %x) {
entry:
  br i32 %x, label %next, label %next
next:
  switch i32 %x, label %last [ i32 1, label %last  i32 1, label %last ]
last:
  br label %entry
}

define void @phis(i1 %c) {
entry:
  br i1 %c, label %join, label %join
join:
  %once = phi i32 [ 0, %entry ]
  %unequal = phi i32 [ 0, %entry ], [ 1, %entry ]
  %stranger = phi i32 [ 0, %entry ], [ 0, %join ]
  %self = add i32 %self, 1
  %late = phi i32 [ 0, %entry ], [ 0, %entry ]
  %early = add i32 %later, 1
  %later = add i32 0, 1
  ret void
}

define i32 @result_of_invoke() personality ptr @g {
  %x = invoke i32 @g() to label %done unwind label %pad
pad:
  landingpad i8 cleanup
  br label %done
done:
  ret i32 %x
}
