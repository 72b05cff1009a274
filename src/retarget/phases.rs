//! The order of the work. Each step makes or undoes one change between releases, and a row of the
//! grammar's tables says when it runs. Each phase says what it needs of those before it.

use super::target::When::{After, Always, Before, Leaving, Since, Within};
use super::target::{OwnSteps, Step, Target, When};
use super::{
    annotations, assembly, atomics, attributes, back_ends, bytes, constants, debug, flags,
    instructions, intrinsics, layout, metadata, nvvm, pointers, promises, refusals, spelling,
};
use crate::grammar::{
    AttributeKind, BackEnd, Change, Construct, DiKind, Keyword, Opcode, Promise, SpecialType,
};
use crate::ir::Module;

type Phase = &'static [(When, Step)];

pub(super) fn run(module: &mut Module, target: &mut Target, own: OwnSteps) {
    // A line that a later one overrides is not rewritten, and the target may not read it.
    module.comment_out_superseded();
    let stages: [(&[Phase], _); 3] = [
        (&[], own.first),
        (&[TYPES, PROMISES, BACK_ENDS, CODE], own.after_code),
        (&[POINTEES, ATTRIBUTES, METADATA, TEXT], own.last),
    ];
    for (phases, own_steps) in stages {
        for (when, step) in phases.iter().copied().flatten() {
            if when.holds(target) {
                step(module, target);
            }
        }
        for step in own_steps {
            step(module, target);
        }
    }
}

/// Settles the types, so that later phases can ask for sizes in the target's layout.
/// What only a pointee tells is written down before pointees go.
const TYPES: Phase = &[
    (Always, pointers::spell_attribute_types),
    (Since(Construct::AsmElementType.releases()), assembly::spell_element_types),
    (Always, pointers::spell_element_types),
    (Since(Construct::OpaquePointers.releases()), pointers::make_opaque),
    (After(SpecialType::X86Mmx.releases()), spelling::mmx_as_vector),
    (Since(Change::StructorData.releases()), spelling::add_structor_data),
    (Before(Construct::ByteType.releases()), bytes::bytes_as_integers),
    (Always, layout::respell),
];

/// Takes back what would promise the target's optimiser more than it did the module's own.
/// It needs the hints and the intrinsics as the input has them.
const PROMISES: Phase = &[
    (Leaving(Promise::MomentaryDereferenceable.releases()), promises::drop_lasting_dereferenceable),
    (Leaving(Promise::CheckedAlwaysInline.releases()), promises::drop_unsafe_always_inline),
    (Before(Promise::ScopeDeclarations.releases()), promises::drop_declared_scopes),
    (Leaving(Promise::PoisonAttributes.releases()), promises::drop_poison_attributes),
    (Leaving(Promise::PoisonMetadata.releases()), promises::drop_poison_metadata),
    (Leaving(Promise::EndlessCalls.releases()), promises::keep_endless_calls),
    (Leaving(Promise::PerFunctionBuiltins.releases()), promises::guard_loops_from_idioms),
    (Since(Promise::MarkedCoroutines.releases()), promises::mark_coroutines),
];

/// Tells the target's back end what the module told its own. It needs the input's module flags.
const BACK_ENDS: Phase = &[
    (Before(BackEnd::AmdgpuTriples.releases()), back_ends::name_processor_in_attributes),
    (Always, back_ends::apply_protection_flags),
    (Always, back_ends::respell_denormal_modes),
    (Since(AttributeKind::DenormalFpenv.releases()), back_ends::drop_modes_of_calls),
    (Since(Change::CheckedWorkGroupSize.releases()), back_ends::bound_work_groups),
    (Always, back_ends::fit_code_object_version),
    (After(BackEnd::ImplicitSectionName.releases()), back_ends::write_out_sections),
    (Before(BackEnd::ElfNodeduplicate.releases()), back_ends::drop_nodeduplicate),
    (Always, back_ends::refuse_unknown_keys),
    (Always, back_ends::refuse_win64_fp128),
    (Always, back_ends::refuse_unsplit_coroutines),
    (Always, back_ends::refuse_foreign_references),
    (
        Leaving(BackEnd::X86AlignedI128Arguments.releases()),
        back_ends::refuse_wide_variadic_arguments,
    ),
];

/// Leaves only instructions, intrinsics and constants that the target has. Its steps may use any
/// attribute, and any pointer type of the module's dialect. Each may use what a later one removes.
const CODE: Phase = &[
    (Always, debug::respell_records),
    (Always, constants::replace_removed_expressions),
    (Before(Construct::AtomicrmwIntegerVector.releases()), atomics::split_lanes),
    (Before(BackEnd::PtxUpdateScopes.releases()), nvvm::keep_scopes),
    (Always, atomics::expand_operations),
    (Before(Construct::AtomicAlignment.releases()), atomics::drop_alignments),
    (Before(Construct::CmpxchgStrongFailure.releases()), atomics::strengthen_success),
    (Always, intrinsics::fit_bundles),
    (Always, intrinsics::rewrite_calls),
    (Before(Opcode::PtrToAddr.releases()), instructions::ptrtoaddr_as_ptrtoint),
    (Before(Opcode::Freeze.releases()), promises::replace_freeze),
    (Before(Opcode::FNeg.releases()), instructions::fneg_as_fsub),
    (Before(Construct::EmptyPhi.releases()), instructions::remove_empty_phis),
    (Always, instructions::drop_flags),
    (Since(Construct::AsmLabelConstraint.releases()), assembly::labels_as_constraints),
    (Before(Construct::AsmLabelConstraint.releases()), assembly::labels_as_arguments),
    (Before(Keyword::Splat.releases()), constants::write_out_splats),
    (Always, constants::respell),
];

/// Gives pointers their pointees, and intrinsics the names that spell those. It needs the finished
/// code, and attributes such as `byval(T)` still with their types.
const POINTEES: Phase = &[
    (Before(Construct::OpaquePointers.releases()), pointers::make_typed),
    (Within(Change::TypedResolver.releases()), pointers::cast_resolvers),
    (Within(Change::RemanglingRebuildsCalls.releases()), intrinsics::rebuild_remangled_calls),
    (Always, intrinsics::respell_names),
];

/// Leaves only attributes that the target has. No later phase adds one.
const ATTRIBUTES: Phase = &[
    (Before(Construct::AsmElementType.releases()), assembly::drop_element_types),
    (Before(Change::ValidNullPointer.releases()), attributes::refuse_valid_null),
    (Before(Change::NvvmAttributes.releases()), annotations::write_annotations),
    (Since(Change::NvvmAttributes.releases()), annotations::read_annotations),
    (Always, attributes::respell),
];

/// Leaves only metadata that the target has. It needs the debug records in the target's form.
const METADATA: Phase = &[
    (Always, debug::upgrade_oldest_nodes),
    (Always, debug::move_locals),
    (After(Construct::TypelessSubprogram.releases()), debug::give_subprograms_a_type),
    (Since(Change::CheckedLoopLocations.releases()), debug::drop_stray_loop_locations),
    (Always, debug::remove_nodes),
    (Always, debug::respell_nodes),
    (Before(Change::FilelessRecord.releases()), debug::give_records_a_file),
    (Within(Change::UniformEmbeddedSource.releases()), debug::drop_partial_sources),
    (Always, metadata::drop_attachments),
    (Before(Change::CallWithoutLocation.releases()), debug::locate_calls),
    (Before(Construct::ExpectedWeights.releases()), metadata::drop_weight_origins),
    (Before(DiKind::DIAssignID.releases()), flags::drop_assignment_tracking),
    (Always, flags::respell_module_flags),
];

/// Respells keywords, numbers and comments. It needs every global and local to be there.
const TEXT: Phase = &[
    (Always, spelling::respell_globals),
    (Before(Change::ScalableStructMemory.releases()), refusals::scalable_structs),
    (Since(Change::HeaderFirst.releases()), spelling::put_header_first),
    (Always, spelling::put_types_first),
    (Always, spelling::drop_summary),
    (After(Keyword::Deplibs.releases()), spelling::drop_dependent_libraries),
    (After(Keyword::UselistorderBb.releases()), spelling::drop_block_use_orders),
    (Always, spelling::respell_scopes),
    (Always, spelling::respell_floats),
    (Before(Construct::AssemblyBlock.releases()), spelling::assembly_blocks_as_lines),
    (Before(Construct::BlockComment.releases()), spelling::block_comments_as_lines),
    (Before(Construct::GlobalNumberGap.releases()), spelling::renumber_globals),
    (Before(Construct::LocalNumberGap.releases()), spelling::renumber_locals),
    (Before(Construct::NumberedParameter.releases()), spelling::leave_numbers_implicit),
    (Before(Construct::PartlyNumberedParameters.releases()), spelling::number_all_parameters),
];
