; RUN: llwright retarget --to 22 %s
; LLVM: 22
@g = global i32 0
@folded = global <2 x i32> udiv (<2 x i32> <i32 9, i32 8>, <2 x i32> <i32 add (i32 1, i32 2), i32 4>)

; The division must not run on the way to %other.
define i64 @edges(i32 %which) {
entry:
  switch i32 %which, label %other [ i32 1, label %join i32 2, label %join ]
other:
  br label %join
join:
  %value = phi i64 [ udiv (i64 1, i64 ptrtoint (i32* @g to i64)), %entry ], [ udiv (i64 1, i64 ptrtoint (i32* @g to i64)), %entry ], [ and (i64 ptrtoint (i32* @g to i64), i64 7), %other ]
  ret i64 %value
}

define { i8, i64 } @member() {
  ret { i8, i64 } { i8 1, i64 add (i64 lshr (i64 ptrtoint (i32* @g to i64), i64 3), i64 1) }
}
