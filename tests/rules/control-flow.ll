; LLVM: 22

define void @f(i32 %i) {
  switch i32 %i, label %next [
    i32 1, label %next
    i8 2, label %next ; error[control-flow]: case 2 has type `i8`, but the `switch` chooses by `i32`
  ]
next:
  ret void
}

define void @f(i32 %i) {
  switch i32 %i, label %next [
    i32 1, label %next
    i32 1, label %next ; error[control-flow]: the `switch` has two cases for 1
  ]
next:
  ret void
}

define void @f(i32 %i) {
  switch i32 %i, label %next [ i32 %i, label %next ] ; error[control-flow]: case 1 of the `switch` is not an integer constant
next:
  ret void
}

define void @f(i32 %i) {
  switch i32 %i, label %next [ i32 ptrtoint (ptr inttoptr (i32 8 to ptr) to i32), label %next ] ; error[control-flow]: case 1 of the `switch` is not an integer constant
next:
  ret void
}

define void @f() {
entry:
  br label %next
next:
  %t = phi token [ none, %entry ] ; error[control-flow]: a `phi` cannot have type `token`
  ret void
}

define void @f(i1 %b) {
entry:
  br i1 %b, label %next, label %next
next:
  %v = phi <2 x i8> [ <i8 1, i8 1>, %entry ], [ splat (i8 2), %entry ] ; error[control-flow]: this `phi` has two different values from `%entry`
  ret void
}

define void @f(i1 %b) {
entry:
  br i1 %b, label %next, label %next
next:
  %v = phi { i8 } [ zeroinitializer, %entry ], [ { i8 1 }, %entry ] ; error[control-flow]: this `phi` has two different values from `%entry`
  ret void
}

define void @f() {
  %a = add i32 %a, 1 ; error[dominance]: `%a` is used in its own definition
  ret void
}

; LLVM: 23

define void @f() {
  alloca i8 ; error[control-flow]: the module flag `require-logical-pointer` rules out `alloca`
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"require-logical-pointer", i32 1}
