; RUN: llwright opt -p 'amdgpu-convert-func-params<mcpu=gfx1030>,amdgpu-convert-func-params<mcpu=gfx1030>' %s
; LLVM: 14

@table = global void (i32*)* @runtime_tick
@erased = global i8* bitcast (void (i32*)* @runtime_tick to i8*)
@label = global i8* blockaddress(@runtime_tick, %done)

define void @runtime_tick(i32* %p) {
  store i32 1, i32* %p, align 4
  store void (i32*)* @runtime_tick, void (i32*)** @table, align 8
  br label %done

done:
  ret void
}

@local = global void (i32*)* dso_local_equivalent @runtime_tick

!entries = !{!0}

!0 = !{void (i32*)* @runtime_tick}
