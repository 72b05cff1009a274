; Integers of odd widths, and variadic calls.
; RUN: llwright retarget --to nvvm %s
; LLVM: 7
; NO PTX: VAParam
target triple = "nvptx64-nvidia-cuda"

%pair = type { i32, i8 }

define signext i24 @odd(i24 signext %a, i96 %b, i256 zeroext %c) noinline {
  %low = trunc i256 %c to i24
  %sum = add i24 %a, %low
  ret i24 %sum
}

define double @second(i32 %count, ...) noinline {
  %list = alloca ptr
  %copy = alloca ptr
  call void @llvm.va_start(ptr %list)
  %first = va_arg ptr %list, i32
  call void @llvm.va_copy(ptr %copy, ptr %list)
  %second = va_arg ptr %copy, double
  call void @llvm.va_end(ptr %list)
  ret double %second
}

define double @caller(ptr %indirect, ptr %pair, i24 %a) {
  %b = tail call signext i24 @odd(i24 signext %a, i96 1, i256 zeroext -1)
  %c = call i48 %indirect(i24 %b)
  %d = call double (i32, ...) @second(i32 3, i32 7, double 0.5, ptr byval(%pair) %pair)
  ret double %d
}
