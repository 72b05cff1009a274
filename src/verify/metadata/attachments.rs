//! The attachments that LLVM knows by name: what each may stand on, and what its node must hold.

use num_bigint::BigInt;

use crate::grammar::CastOp;
use crate::ir::{
    Attachment, ConstantKind, GlobalId, HashMap, Metadata, Module, NodeId, Op, Symbol, TypeId,
    Value,
};
use crate::verify::Verifier;
use crate::verify::operations::Operation;
use crate::verify::report::{Check, Fault};

/// The name of an attachment that has rules.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::verify) enum AttachmentKind {
    AbsoluteSymbol,
    AccessGroup,
    Align,
    AliasScope,
    Annotation,
    Associated,
    CallSite,
    Debug,
    Dereferenceable,
    FpMath,
    InvariantGroup,
    KcfiType,
    MemProf,
    NoAliasAddressSpace,
    NonNull,
    Profile,
    Range,
    Tbaa,
}

use AttachmentKind as Kind;

/// The kind of each name that `module` has, and the release from which its rules hold.
pub(in crate::verify) fn attachment_kinds(module: &Module) -> HashMap<Symbol, (Kind, u8)> {
    let known = [
        ("absolute_symbol", Kind::AbsoluteSymbol, 17),
        ("alias.scope", Kind::AliasScope, 14),
        ("align", Kind::Align, 0),
        ("annotation", Kind::Annotation, 12),
        ("associated", Kind::Associated, 17),
        ("callsite", Kind::CallSite, 15),
        ("dbg", Kind::Debug, 0),
        ("dereferenceable", Kind::Dereferenceable, 0),
        ("dereferenceable_or_null", Kind::Dereferenceable, 0),
        ("fpmath", Kind::FpMath, 0),
        ("invariant.group", Kind::InvariantGroup, 14),
        ("kcfi_type", Kind::KcfiType, 16),
        ("llvm.access.group", Kind::AccessGroup, 15),
        ("memprof", Kind::MemProf, 15),
        ("noalias", Kind::AliasScope, 14),
        ("noalias.addrspace", Kind::NoAliasAddressSpace, 20),
        ("nonnull", Kind::NonNull, 0),
        ("prof", Kind::Profile, 0),
        ("range", Kind::Range, 0),
        ("tbaa", Kind::Tbaa, 4),
    ];
    let entry = |(name, kind, since)| Some((module.find_symbol(name)?, (kind, since)));
    known.into_iter().filter_map(entry).collect()
}

/// Fails unless `holds`. `need` completes "the attachment needs ...".
pub(super) fn needs(holds: bool, need: &str) -> Check {
    ensure!(holds, "needs {need}");
    Ok(())
}

impl Verifier<'_> {
    /// Checks one attachment by `rules`, whose message continues the attachment's name.
    #[inline]
    fn attachment(&self, attachment: Attachment, rules: impl FnOnce(Kind) -> Check) -> Check {
        self.node_exists(attachment.node)?;
        let Some(&(kind, since)) = self.attachment_kinds.get(&attachment.kind) else {
            return Ok(());
        };
        match rules(kind) {
            Err(fault) if !self.predates(since) => Err(self.blame(attachment, fault)),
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
        attachment: Attachment,
    ) -> Check {
        let (node, op) = (attachment.node, it.op);
        let (is_load, is_call) = (matches!(op, Op::Load(_)), op.call().is_some());
        let accesses = op.address_operand().is_some() || is_call;
        let yields_pointer = || self.is_pointer(it.result);
        self.attachment(attachment, |kind| match kind {
            Kind::Tbaa => {
                needs(accesses || op == Op::VaArg, "an instruction that accesses memory")?;
                self.passed_tags.once(node, || self.access_tag(node))
            }
            Kind::Range => {
                needs(is_load || is_call, "a `load` or a call")?;
                self.ranges(node, self.module.scalar_type(it.result))
            }
            Kind::NoAliasAddressSpace => {
                needs(accesses, "an instruction that accesses memory")?;
                self.ranges(node, TypeId::I32)
            }
            Kind::NonNull => {
                needs(is_load && yields_pointer(), "a `load` of a pointer")?;
                needs(self.length(node) == 0 || self.predates(16), "an empty node")
            }
            Kind::Dereferenceable => {
                let is_source = is_load || op == Op::Cast(CastOp::IntToPtr);
                needs(is_source && yields_pointer(), "a `load` of a pointer, or an `inttoptr`")?;
                self.sole_integer(node, TypeId::I64).map(drop)
            }
            Kind::Align => {
                needs(is_load && yields_pointer(), "a `load` of a pointer")?;
                let align = self.sole_integer(node, TypeId::I64)?;
                needs(crate::ir::Align::new(align).is_some(), "a power of two up to 2^32")
            }
            Kind::FpMath => {
                needs(self.is_floating(it.result), "a floating-point result")?;
                self.accuracy(node)
            }
            Kind::InvariantGroup => {
                needs(is_load || matches!(op, Op::Store(_)), "a `load` or a `store`")
            }
            Kind::AliasScope => self.passed_scopes.once(node, || self.scopes(node)),
            Kind::AccessGroup => {
                let is_group = |node| self.length(node) == 0 && self.module[node].distinct;
                let mut members = self.module[node].values();
                let all = members.all(|it| it.as_node().is_some_and(is_group));
                needs(all, "a `distinct !{}`, or a list of such")
            }
            Kind::Annotation => {
                let is_text = |it: Metadata| it.as_string().is_some();
                let is_texts = |it: Metadata| {
                    it.as_node().is_some_and(|it| self.module[it].values().all(is_text))
                };
                let all = self.module[node].values().all(|it| is_text(it) || is_texts(it));
                needs(all && self.length(node) > 0, "one or more strings")
            }
            Kind::Profile => {
                self.branch_profile(it, node).or_else(|fault| self.unless_older(10, fault))
            }
            Kind::CallSite => needs(
                is_call && self.is_call_stack(Metadata::Node(node)),
                "a call, and a list of integers",
            ),
            Kind::MemProf => {
                let is_context = |it: Metadata| {
                    it.as_node().is_some_and(|it| {
                        self.is_call_stack(self.element(it, 0))
                            && self.text(self.element(it, 1)).is_some()
                    })
                };
                let all = self.length(node) > 0 && self.module[node].values().all(is_context);
                needs(is_call && all, "a call, and nodes that each hold a call stack and a string")
            }
            Kind::AbsoluteSymbol | Kind::Associated | Kind::Debug | Kind::KcfiType => Ok(()),
        })
    }

    pub(in crate::verify) fn global_attachments(&self, id: GlobalId) -> Check {
        let global = &self.module[id];
        let attachments = &self.module[global.attachments];
        let is_function = global.function().is_some();
        for (index, &attachment) in attachments.iter().enumerate() {
            let node = attachment.node;
            let is_only = || attachments[..index].iter().rev().all(|it| it.kind != attachment.kind);
            self.attachment(attachment, |kind| match kind {
                Kind::Profile if is_function => {
                    needs(!global.is_declaration(), "a function with a body")?;
                    needs(is_only(), "to stand only once on a function")?;
                    self.entry_profile(node)
                }
                Kind::KcfiType if is_function => {
                    needs(
                        is_only() || global.is_declaration(),
                        "to stand only once on a function",
                    )?;
                    self.sole_integer(node, TypeId::I32).map(drop)
                }
                Kind::Associated => {
                    let value = self.element(node, 0).as_value().filter(|it| it.is_constant());
                    let is_other =
                        |it| it != id.into() && self.is_pointer(self.module.constant_type(it));
                    needs(self.length(node) == 1 && value.is_some_and(is_other), "one other global")
                }
                Kind::AbsoluteSymbol => {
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

    fn sole_integer(&self, node: NodeId, ty: TypeId) -> Check<u64> {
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
                ulps.is_finite() && ulps > 0.0 && (it.ty == TypeId::FLOAT || self.predates(4))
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
            needs(bound(index)? != bound(index + 1)?, "ranges that are neither empty nor full")?;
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
        let (rising, [last_start, last_end]) =
            (&numbers[..length - 1], [&numbers[length - 2], &numbers[length - 1]]);
        let ordered =
            rising.is_sorted_by(|a, b| a < b) && (last_start < last_end || *last_end < numbers[0]);
        needs(ordered, "ranges in ascending signed order that neither overlap nor touch")
    }

    /// The rules of `!alias.scope`, for a list that stands elsewhere.
    pub(in crate::verify) fn scope_list(&self, list: NodeId) -> Check {
        self.node_exists(list)?;
        self.scopes(list).or_else(|fault| self.unless_older(14, fault!("this {}", fault.message())))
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

    fn is_call_stack(&self, stack: Metadata) -> bool {
        stack.as_node().is_some_and(|node| {
            self.length(node) > 0 && self.module[node].values().all(|it| self.integer(it).is_some())
        })
    }

    fn entry_profile(&self, node: NodeId) -> Check {
        let name = self.text(self.element(node, 0));
        let counts =
            matches!(name, Some(b"function_entry_count" | b"synthetic_function_entry_count"));
        needs(
            counts && self.element(node, 1).as_value().is_some() || name == Some(b"unknown"),
            "`!\"function_entry_count\"` and a number",
        )
    }

    fn branch_profile(&self, it: &Operation, node: NodeId) -> Check {
        let name = self.text(self.element(node, 0));
        needs(
            name.is_some() && (self.length(node) > 1 || name == Some(b"unknown")),
            "a name and a value",
        )?;
        if name != Some(b"branch_weights") {
            return needs(
                matches!(name, Some(b"VP" | b"unknown")) || self.predates(21),
                "`!\"branch_weights\"` or `!\"VP\"` as its name",
            );
        }
        let skipped = 1 + usize::from(self.text(self.element(node, 1)) == Some(b"expected"));
        let mut weights = self.module[node].values().skip(skipped);
        let targets = it.operands.iter().filter(|operand| operand.as_block().is_some()).count();
        let wanted = match it.op {
            Op::Br | Op::Switch | Op::IndirectBr | Op::CallBr(_) => targets,
            Op::Invoke(_) => weights.len().clamp(1, 2),
            Op::Call(_) => 1,
            Op::Select => 2,
            _ => return needs(false, "a branch, a `select` or a call for its weights"),
        };
        ensure!(weights.len() == wanted, "needs {wanted} weights here, not {}", weights.len());
        needs(weights.all(|weight| self.integer(weight).is_some()), "integers as its weights")
    }
}
