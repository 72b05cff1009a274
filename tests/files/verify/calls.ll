; RUN: llwright verify --message-format short %s
; LLVM: 22
declare void @g(...)
declare i32 @h(i32)

define void @arguments(ptr %p) {
  %slot = alloca i32
  call void (...) @g(ptr sret(i8) %p)
  call void (...) @g(ptr inalloca(i32) %slot)
  call void (...) @g(ptr swifterror %p)
  call void (...) @g() speculatable
  call void (...) @g() [ "deopt"(), "deopt"() ]
  call void (...) @g() [ "funclet"(i32 0) ]
  ret void
}

define i32 @tails(i32 %x) {
  musttail call fastcc i32 @h(i32 %x)
  musttail call i32 @h(i32 %x)
  %y = musttail call i32 @h(i32 inreg %x)
  ret i32 %y
}

define void @escapes(ptr swifterror %error, ptr %p) {
  store ptr %error, ptr %p
  ret void
}

define void @assembly(ptr %p) {
  call void asm "", "{eax"()
  call void asm "", "=r,=r"()
  call i32 asm "", "r,=r"(i32 0)
  call void asm "", "r,r"(i32 0)
  call void asm "", "0"(i32 0)
  call void asm "", "*m"(ptr %p)
  call void asm "", "!i"()
  ret void
}
