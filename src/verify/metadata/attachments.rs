//! The attachments that LLVM knows by name: what each may stand on, and what its node must hold.

use num_bigint::BigInt;

use super::CODE;
use crate::grammar::{Capture, CastOp, Change};
use crate::ir::{
    Attachment, ConstantKind, GlobalId, GlobalKind, List, Metadata, NodeId, Op, TypeId, Value,
};

use crate::verify::operations::Operation;
use crate::verify::report::{Check, Fault};
use crate::verify::state::Verifier;

/// Fails unless `holds`. `need` completes "the attachment needs ...".
pub(super) fn needs(holds: bool, need: &str) -> Check {
    ensure!(holds, "needs {need}");
    Ok(())
}

/// The change that began to check the attachment `name`, unless every release checks it.
fn checked_since(name: &[u8]) -> Option<Change> {
    Some(match name {
        b"absolute_symbol" => Change::CheckedAbsoluteSymbol,
        b"alias.scope" | b"noalias" => Change::CheckedScopes,
        b"alloc_token" => Change::CheckedAllocToken,
        b"annotation" => Change::CheckedAnnotation,
        b"associated" => Change::CheckedAssociated,
        b"callee_type" => Change::CheckedCalleeType,
        b"callsite" | b"memprof" => Change::CheckedMemprof,
        b"captures" => Change::CheckedCaptures,
        b"invariant.group" => Change::CheckedInvariantGroup,
        b"kcfi_type" => Change::CheckedKcfiType,
        b"llvm.access.group" => Change::CheckedAccessGroup,
        b"mmra" => Change::CheckedMmra,
        b"noalias.addrspace" => Change::CheckedNoaliasAddrspace,
        b"nofree" => Change::CheckedNofree,
        b"amdgpu.expected.active.lanes" => Change::CheckedActiveLanes,
        b"elf_section_properties" => Change::CheckedSectionProperties,
        b"inline_history" => Change::CheckedInlineHistory,
        b"invariant.load" | b"nofpclass" | b"noundef" => Change::CheckedLoadHints,
        b"mem.cache_hint" => Change::CheckedCacheHints,
        b"reqd_work_group_size" => Change::CheckedWorkGroupSize,
        b"tbaa" => Change::CheckedTbaa,
        _ => return None,
    })
}

impl Verifier<'_> {
    /// Checks one attachment by `rules`, which get its name, and whose message continues that.
    #[inline]
    fn attachment(&self, attachment: Attachment, rules: impl FnOnce(&[u8]) -> Check) -> Check {
        self.node_exists(attachment.node)?;
        let name = &self.module[attachment.kind];
        match rules(name) {
            Err(fault) if !checked_since(name).is_some_and(|it| self.waives(it)) => {
                Err(self.blame(attachment, fault))
            }
            _ => Ok(()),
        }
    }

    fn blame(&self, attachment: Attachment, fault: Fault) -> Fault {
        let word = format!("!{}", self.module[attachment.kind].escape_ascii());
        fault!(at = &word, "`{word}` {}", fault.message())
            .label(self.node_span(attachment.node), "its node")
    }

    pub(in crate::verify) fn instruction_attachment(
        &self,
        it: &Operation,
        list: List<Attachment>,
        attachment: Attachment,
    ) -> Check {
        let node = attachment.node;
        let op = it.op;
        let is_load = matches!(op, Op::Load(_));
        let is_call = op.call().is_some();
        let accesses = op.address_operand().is_some() || is_call;
        let yields_pointer = || self.is_pointer(it.result);
        let is_cast = op == Op::Cast(CastOp::IntToPtr);
        self.attachment(attachment, |kind| match kind {
            b"tbaa" => {
                needs(accesses || op == Op::VaArg, "an instruction that accesses memory")?;
                self.passed_tags.once(node, || self.access_tag(node))
            }
            b"range" => {
                needs(is_load || is_call, "a `load` or a call")?;
                let is_scalar = self.shape(it.result).lanes.is_none();
                needs(is_scalar || self.permits(Change::VectorRange), "an integer, not a vector")?;
                self.ranges(node, self.module.scalar_type(it.result))
            }
            b"noalias.addrspace" => {
                needs(accesses, "an instruction that accesses memory")?;
                self.ranges(node, TypeId::I32)
            }
            b"nonnull" => {
                needs(is_load && yields_pointer(), "a `load` of a pointer")?;
                needs(
                    self.length(node) == 0 || self.waives(Change::CheckedNonnull),
                    "an empty node",
                )
            }
            b"dereferenceable" | b"dereferenceable_or_null" => {
                needs(
                    (is_load || is_cast) && yields_pointer(),
                    "a `load` of a pointer, or an `inttoptr`",
                )?;
                needs(is_load || self.permits(Change::DereferenceableCast), "a `load`")?;
                self.sole_integer(node, TypeId::I64).map(drop)
            }
            b"align" => {
                needs(is_load && yields_pointer(), "a `load` of a pointer")?;
                let align = self.sole_integer(node, TypeId::I64)?;
                needs(crate::ir::Align::new(align).is_some(), "a power of two up to 2^32")
            }
            b"fpmath" => {
                needs(self.shape(it.result).is_float(), "a floating-point result")?;
                self.accuracy(node)
            }
            b"invariant.group" => {
                needs(is_load || matches!(op, Op::Store(_)), "a `load` or a `store`")
            }
            b"alias.scope" | b"noalias" => self.passed_scopes.once(node, || self.scopes(node)),
            b"llvm.access.group" => {
                let is_group = |node| self.length(node) == 0 && self.module[node].distinct;
                let mut members = self.module[node].values();
                let all = members.all(|it| it.as_node().is_some_and(is_group));
                needs(all, "a `distinct !{}`, or a list of such")
            }
            b"annotation" => {
                let is_text = |it: Metadata| it.as_string().is_some();
                let is_texts = |it: Metadata| {
                    it.as_node().is_some_and(|it| self.module[it].values().all(is_text))
                        && self.permits(Change::AnnotationTuples)
                };
                let all = self.module[node].values().all(|it| is_text(it) || is_texts(it));
                needs(all && self.length(node) > 0, "one or more strings")
            }
            b"prof" => self
                .branch_profile(it, node)
                .or_else(|fault| self.enforce(Change::CheckedBranchWeights, fault)),
            b"callsite" => needs(
                is_call && self.is_call_stack(Metadata::Node(node)),
                "a call, and a list of integers",
            ),
            b"memprof" => {
                let is_context =
                    |it: Metadata| it.as_node().is_some_and(|it| self.is_allocation_context(it));
                let all = self.length(node) > 0 && self.module[node].values().all(is_context);
                needs(
                    is_call && all,
                    "a call, and nodes that each hold a call stack and a string",
                )?;
                needs(
                    self.module.attachment(list, "callsite").is_some()
                        || self.waives(Change::MemprofCallSite),
                    "a `!callsite` beside it",
                )
            }
            b"nofree" => needs(
                is_cast && yields_pointer() && self.length(node) == 0,
                "an `inttoptr` and an empty node",
            ),
            b"captures" => self.captures(it, node),
            b"noundef" => needs(is_load && self.length(node) == 0, "a `load` and an empty node"),
            b"nofpclass" => self.excluded_classes(it, node),
            b"invariant.load" => {
                let calls_intrinsic = is_call
                    && it.operands[0].as_global().is_some_and(|callee| self.is_reserved(callee));
                needs(is_load || calls_intrinsic, "a `load`, or a call of an intrinsic")
            }
            b"mem.cache_hint" => self.cache_hints(it, node),
            b"inline_history" => self.inline_history(it, node),
            b"amdgpu.expected.active.lanes" => self.sole_integer(node, TypeId::I32).map(drop),
            b"alloc_token" => needs(
                is_call
                    && self.length(node) == 2
                    && self.text(self.element(node, 0)).is_some()
                    && self.integer(self.element(node, 1)).is_some(),
                "a call, a string and an integer",
            ),
            b"callee_type" => needs(
                is_call && self.module[node].values().all(|it| self.is_generalized_type(it)),
                "a call, and nodes that each hold a name that ends in `.generalized`, in the form of its release",
            ),
            b"mmra" => {
                needs(
                    accesses || matches!(op, Op::Fence(_)),
                    "an instruction that accesses memory",
                )?;
                let is_tag = |node| {
                    self.length(node) == 2
                        && self.module[node].values().all(|it| it.as_string().is_some())
                };
                let is_list = self.module[node].values().all(|it| it.as_node().is_some_and(is_tag));
                needs(is_tag(node) || is_list, "a pair of strings, or a list of such")
            }
            _ => Ok(()),
        })
    }

    pub(in crate::verify) fn global_attachments(&self, id: GlobalId) -> Check {
        let global = &self.module[id];
        let attachments = &self.module[global.attachments];
        let is_function = global.function().is_some();
        let is_ifunc = matches!(global.kind, GlobalKind::IFunc(_));
        for (index, &attachment) in attachments.iter().enumerate() {
            let node = attachment.node;
            let is_only = || attachments[..index].iter().rev().all(|it| it.kind != attachment.kind);
            self.attachment(attachment, |kind| match kind {
                b"dbg" | b"prof" if is_ifunc => needs(false, "a function or a variable"),
                b"prof" if is_function => {
                    needs(!global.is_declaration(), "a function with a body")?;
                    needs(is_only(), "to stand only once on a function")?;
                    self.entry_profile(node)
                }
                b"kcfi_type" if is_function => {
                    needs(
                        is_only() || global.is_declaration(),
                        "to stand only once on a function",
                    )?;
                    self.sole_integer(node, TypeId::I32).map(drop)
                }
                b"reqd_work_group_size" if is_function => self.work_group(id, node),
                b"elf_section_properties" => needs(
                    self.length(node) == 2
                        && self.module[node].values().all(|it| self.integer(it).is_some()),
                    "two integers: a type and the size of an entry",
                ),
                b"associated" => {
                    let value = self.element(node, 0).as_value().filter(|it| it.is_constant());
                    let is_other =
                        |it| it != id.into() && self.is_pointer(self.module.constant_type(it));
                    needs(self.length(node) == 1 && value.is_some_and(is_other), "one other global")
                }
                b"absolute_symbol" => {
                    let bounds =
                        self.integer(self.element(node, 0)).map(|it| self.module.constant_type(it));
                    let space = self.module.address_space(global.ty()).unwrap_or(0);
                    let as_wide = |&ty: &_| {
                        self.module.int_width(ty) == Some(self.layout.pointer_bits(space))
                    };
                    let Some(ty) = bounds.filter(as_wide) else {
                        return needs(false, "integers as wide as a pointer");
                    };
                    let is_everything = self.module[node].values().all(|it| {
                        it.as_value().and_then(|it| self.module.signed_value(it)) == Some(-1)
                    });
                    if is_everything && self.length(node) == 2 {
                        Ok(())
                    } else {
                        self.ranges(node, ty)
                    }
                }
                _ => Ok(()),
            })?;
        }
        Ok(())
    }

    fn captures(&self, it: &Operation, node: NodeId) -> Check {
        let stored = it.operands.first().map(|&value| self.module.type_of(it.body, value));
        let stores_pointer =
            matches!(it.op, Op::Store(_)) && stored.is_some_and(|ty| self.is_pointer(ty));
        needs(stores_pointer, "a `store` of a pointer")?;
        let is_part =
            |it| self.text(it).and_then(Capture::from_name).is_some_and(|it| it != Capture::None);
        needs(
            self.length(node) > 0 && self.module[node].values().all(is_part),
            "one or more parts of a pointer, such as `!\"address\"`",
        )
    }

    fn is_generalized_type(&self, entry: Metadata) -> bool {
        let is_generalized = |name| self.text(name).is_some_and(|it| it.ends_with(b".generalized"));
        match entry.as_node().map(|node| &self.module[node].operands[..]) {
            Some([name]) => is_generalized(name.value) && self.permits(Change::BareCalleeTypes),
            Some([offset, name]) => {
                self.unsigned(offset.value) == Some(0)
                    && is_generalized(name.value)
                    && self.waives(Change::BareCalleeTypes)
            }
            _ => false,
        }
    }

    pub(super) fn sole_integer(&self, node: NodeId, ty: TypeId) -> Check<u64> {
        let value =
            self.integer(self.element(node, 0)).filter(|&it| self.module.constant_type(it) == ty);
        match value {
            Some(value) if self.length(node) == 1 => {
                Ok(self.module.unsigned_value(value).unwrap_or(1))
            }
            _ => Err(fault!("needs a node with one {}", self.ty(ty))),
        }
    }

    fn accuracy(&self, node: NodeId) -> Check {
        let constant = self.element(node, 0).as_value().and_then(Value::as_constant);
        let is_positive = constant.map(|it| self.module[it]).is_some_and(|it| match it.kind {
            ConstantKind::Float { bits, .. } => {
                let ulps = f64::from_bits(bits);
                ulps.is_finite()
                    && ulps > 0.0
                    && (it.ty == TypeId::FLOAT || self.waives(Change::FloatAccuracy))
            }
            _ => false,
        });
        needs(is_positive && self.length(node) == 1, "a node with one positive `float`")
    }

    /// Half-open ranges of `ty`, each of which may wrap round.
    fn ranges(&self, node: NodeId, ty: TypeId) -> Check {
        let length = self.length(node);
        needs(length > 0 && length.is_multiple_of(2), "one or more pairs of bounds")?;
        let bound = |index| {
            let value = self.integer(self.element(node, index));
            let value = value.filter(|&value| self.module.constant_type(value) == ty);
            value.ok_or_else(|| fault!("needs integers of type {} as its bounds", self.ty(ty)))
        };
        for index in (0..length).step_by(2) {
            let start = bound(index)?;
            if start == bound(index + 1)? {
                // Old releases look only for the bounds that stand for the empty and the full set.
                let is_special = matches!(self.module.signed_value(start), Some(0 | -1));
                needs(
                    !is_special && self.waives(Change::DistinctRangeBounds),
                    "ranges that are neither empty nor full",
                )?;
            }
        }
        if length == 2 {
            return Ok(());
        }
        let numbers =
            (0..length).map(|index| self.module.big_value(self.element(node, index).as_value()?));
        let Some(numbers) = numbers.collect::<Option<Vec<BigInt>>>() else {
            return Ok(());
        };
        // Only the last range can wrap, and it must then end before the first starts.
        let rising = &numbers[..length - 1];
        let [last_start, last_end] = [&numbers[length - 2], &numbers[length - 1]];
        let ordered =
            rising.is_sorted_by(|a, b| a < b) && (last_start < last_end || *last_end < numbers[0]);
        needs(ordered, "ranges in ascending signed order that neither overlap nor touch")
    }

    /// The rules of `!alias.scope`, for a list that stands elsewhere.
    pub(in crate::verify) fn scope_list(&self, list: NodeId) -> Check {
        self.node_exists(list)?;
        self.scopes(list).or_else(|fault| {
            self.enforce(Change::CheckedScopes, fault!("this {}", fault.message()))
        })
    }

    fn scopes(&self, list: NodeId) -> Check {
        // A scope or a domain is named by itself or by a string, and may end in a description.
        let is_named = |node: NodeId, parts: usize| {
            let name = self.element(node, 0);
            (name == Metadata::Node(node) || name.as_string().is_some())
                && (self.length(node) == parts
                    || self.length(node) == parts + 1
                        && self.element(node, parts).as_string().is_some())
        };
        for scope in self.module[list].values() {
            let scope = scope.as_node().filter(|&scope| is_named(scope, 2));
            let domain = scope.and_then(|scope| self.element(scope, 1).as_node());
            needs(
                domain.is_some_and(|it| is_named(it, 1)),
                "a list of scopes, each with a name and a domain",
            )?;
        }
        Ok(())
    }
}
