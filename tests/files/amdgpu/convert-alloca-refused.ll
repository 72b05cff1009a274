; RUN: llwright opt -p 'amdgpu-convert-alloca<mcpu=gfx1030>' %s

define void @caller(ptr %callee) {
  %error = alloca swifterror ptr, align 8
  call void %callee(ptr swifterror %error)
  ret void
}
