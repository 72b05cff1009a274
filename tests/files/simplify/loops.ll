; RUN: llwright opt -p simplify %s
; LLVM: 22
declare i1 @again(i32)

; `%count` needs a phi in each loop, `%same` in neither, and `%step` none outside the inner one.
define i32 @nested(i32 %n) {
entry:
  %count = alloca i32
  %same = alloca i32
  %step = alloca i32
  store i32 0, ptr %count
  store i32 %n, ptr %same
  br label %outer
outer:
  store i32 1, ptr %step
  br label %inner
inner:
  %by = load i32, ptr %step
  store i32 2, ptr %step
  %old = load i32, ptr %count
  %new = add i32 %old, %by
  store i32 %new, ptr %count
  %kept = load i32, ptr %same
  %unchanged = add i32 %kept, 0
  store i32 %unchanged, ptr %same
  %stays = call i1 @again(i32 %new)
  br i1 %stays, label %inner, label %latch
latch:
  %repeats = call i1 @again(i32 %kept)
  br i1 %repeats, label %outer, label %done
done:
  %result = load i32, ptr %same
  ret i32 %result
}
