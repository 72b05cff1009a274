; RUN: llwright verify --message-format short %s
; LLVM: 22
; These nodes outlive the dropping of debug info, so their faults are errors.
!kept = !{!0, !1, !2, !3, !4, !5}

!0 = !DIBasicType(tag: DW_TAG_member)
!1 = !DIDerivedType(tag: DW_TAG_const_type, baseType: null, dwarfAddressSpace: 1)
!2 = !DISubrange(count: 1, upperBound: 1)
!3 = !DISubroutineType(types: !{!2})
!4 = !DIExpression(DW_OP_LLVM_fragment, 0, 8, DW_OP_deref)
!5 = !DIExpression(DW_OP_constu)
