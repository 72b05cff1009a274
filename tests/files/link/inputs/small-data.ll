!llvm.module.flags = !{!0}

!0 = !{i32 8, !"SmallDataLimit", i32 0}
