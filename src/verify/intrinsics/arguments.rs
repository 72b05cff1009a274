//! What single intrinsics ask of their arguments, beyond their signatures.

use super::{CODE, IntrinsicCall};
use crate::analysis::strip_pointer_casts;
use crate::grammar::{ArgumentKind, AttributeKind, CastOp, Change, FloatPredicate, IntPredicate};
use crate::ir::{ConstantKind, InstId, Metadata, NodeId, Op, TypeId, Value};
use crate::release::is_listed_assumption;
use crate::verify::facts::{Scalar, Shape};
use crate::verify::report::{Check, Fault};
use crate::verify::state::BodyVerifier;

impl IntrinsicCall<'_> {
    /// Fails unless `holds`. `need` completes "the intrinsic needs ...".
    pub fn needs(&self, holds: bool, need: &str) -> Check {
        if holds { Ok(()) } else { Err(self.lacks(need)) }
    }

    pub fn lacks(&self, need: &str) -> Fault {
        fault!("`llvm.{}` needs {need}", self.name)
    }
}

impl BodyVerifier<'_> {
    pub(super) fn intrinsic_arguments(&self, call: &IntrinsicCall) -> Check {
        let module = self.module;
        let arguments = call.site.arguments;
        let shape = |value| self.shape(self.type_of(value));
        let number = |value| module.unsigned_value(value);
        let below = |value, bound| number(value).is_none_or(|number| number < bound);
        let result = self.shape(call.result);
        let stripped = |value| strip_pointer_casts(module, self.body, value);
        let is_alloca = |value| {
            stripped(value)
                .as_inst()
                .is_some_and(|it| matches!(self.body[it].op, Op::Alloca { .. }))
        };
        match (call.name, arguments) {
            ("dbg.value" | "dbg.declare" | "memcpy" | "memset" | "memmove", _) => Ok(()),
            ("lifetime.start" | "lifetime.end", &[.., address]) => call.needs(
                arguments.len() == 2
                    || is_alloca(address)
                    || module.constant_kind(address) == Some(ConstantKind::Poison),
                "an `alloca`",
            ),
            ("assume", _) => self.assumptions(call),
            ("experimental.memset.pattern", &[_, pattern, ..]) => {
                self.sized(self.type_of(pattern), "repeat")
            }
            ("bswap", _) => call.needs(
                self.scalar_bits(result.scalar).is_multiple_of(16)
                    || self.waives(Change::EvenByteSwap),
                "integers of an even number of bytes",
            ),
            ("is.fpclass" | "vp.is.fpclass", &[_, mask, ..]) => {
                call.needs(below(mask, 1 << 10), "a mask of 10 bits")
            }
            ("prefetch", &[_, writes, locality, cache]) => call.needs(
                below(writes, 2)
                    && below(locality, 4)
                    && (below(cache, 2) || self.waives(Change::CheckedCacheType)),
                "an access of 0 or 1, a locality from 0 to 3, and a cache of 0 or 1",
            ),
            ("stackprotector", &[_, slot]) => {
                call.needs(is_alloca(slot), "an `alloca` as its slot")
            }
            ("gcroot", &[root, metadata]) => {
                call.needs(
                    is_alloca(root) && metadata.is_constant(),
                    "an `alloca` and a constant",
                )?;
                let holds_pointer = |it: InstId| matches!(self.body[it].op, Op::Alloca { allocated, .. } if self.is_pointer(allocated));
                call.needs(
                    stripped(root).as_inst().is_some_and(holds_pointer)
                        || module.constant_kind(metadata) != Some(ConstantKind::Null),
                    "a root that holds a pointer, or else metadata other than `null`",
                )
            }
            ("localrecover", &[parent, ..]) => call.needs(
                stripped(parent).as_global().is_some_and(|it| {
                    module[it].function().is_some() && !module[it].is_declaration()
                }),
                "a function that is defined here",
            ),
            ("init.trampoline", &[_, nested, _]) => call.needs(
                stripped(nested).as_global().is_some_and(|it| module[it].function().is_some()),
                "a function",
            ),
            ("localescape", _) => call.needs(
                arguments
                    .iter()
                    .all(|&it| is_alloca(it) || it.is_constant() && self.may_be_zero(it)),
                "`alloca`s",
            ),
            ("eh.exceptioncode" | "eh.exceptionpointer", &[pad]) => call.needs(
                pad.as_inst().is_some_and(|pad| self.body[pad].op == Op::CatchPad),
                "a `catchpad`",
            ),
            ("threadlocal.address", &[global]) => call.needs(
                global.as_global().is_some_and(|it| module[it].thread_local.is_some())
                    || self.waives(Change::ThreadLocalOperand),
                "a `thread_local` global",
            ),
            ("ptrmask", &[pointer, mask]) => self.pointer_mask(call, shape(pointer), shape(mask)),
            ("invariant.start", &[size, _]) => call.needs(
                module.signed_value(size).is_none_or(|size| size >= -1)
                    || self.waives(Change::CheckedInvariantSize),
                "a size that is not below -1",
            ),
            ("get.dynamic.area.offset", _) => call.needs(
                module.int_width(call.result)
                    == Some(self.layout.pointer_bits(self.layout.alloca_space()))
                    || self.waives(Change::CheckedAreaOffset),
                "a result as wide as a pointer into the stack",
            ),
            ("thread.pointer", _) => call.needs(
                module.address_space(call.result) == Some(self.layout.global_space())
                    || self.waives(Change::CheckedThreadPointer),
                "a result in the address space of globals",
            ),
            ("sponentry", _) => call.needs(
                module.address_space(call.result) == Some(self.layout.alloca_space())
                    || self.waives(Change::CheckedEntryPointer),
                "a result in the address space of the stack",
            ),
            ("coro.id" | "coro.begin", _) => self
                .coroutine(call)
                .or_else(|fault| self.enforce(Change::CheckedCoroutineId, fault)),
            ("convert.from.arbitrary.fp", &[bits, format]) => {
                self.small_format(call, format, self.type_of(bits), call.result)
            }
            ("convert.to.arbitrary.fp", &[value, format, mode, _]) => {
                self.fixed_rounding(call, mode)?;
                self.small_format(call, format, call.result, self.type_of(value))
            }
            ("write_volatile_register", &[register, _]) => {
                let node = self.body.metadata(register).and_then(Metadata::as_node);
                let is_name = |node: NodeId| matches!(&module[node].operands[..], [name] if name.value.as_string().is_some());
                call.needs(node.is_some_and(is_name), "a node with the name of a register")
            }
            ("structured.alloca", _) => call.needs(
                module.element_type_in(call.site.call.result_attributes).is_some(),
                "an `elementtype` on its result",
            ),
            ("structured.gep", _) => call.needs(
                self.element_type(call.site, 0).is_some(),
                "an `elementtype` on its first argument",
            ),
            ("reloc.none", &[symbol]) => call.needs(self.text_of(symbol).is_some(), "a string"),
            ("fptrunc.round", &[_, mode]) => self.fixed_rounding(call, mode),
            ("vp.icmp" | "vp.fcmp", &[_, _, predicate, ..]) => self.predicate(call, predicate),
            _ => {
                self.intrinsic_family(call)?;
                self.vector_arguments(call)?;
                self.target_arguments(call)
            }
        }
    }

    /// The rules that intrinsics with similar names share.
    fn intrinsic_family(&self, call: &IntrinsicCall) -> Check {
        let name = call.name;
        let arguments = call.site.arguments;
        let Some((&first, &last)) = arguments.first().zip(arguments.last()) else {
            return Ok(());
        };
        if let Some(operation) = name.strip_prefix("experimental.constrained.") {
            self.constrained(call, operation)?;
            if matches!(operation, "lrint" | "llrint" | "lround" | "llround") {
                let is_scalar = |ty| self.shape(ty).lanes.is_none();
                call.needs(
                    is_scalar(self.type_of(first)) && is_scalar(call.result),
                    "numbers, not vectors",
                )?;
            }
            // This `trunc` rounds towards zero, and is not a cast.
            if operation == "trunc" { Ok(()) } else { self.conversion(call, operation, first) }
        } else if let Some(operation) = name.strip_prefix("vp.") {
            self.conversion(call, operation, first)
        } else if let Some(operation) = name.strip_prefix("vector.reduce.") {
            let vector = self.shape(self.type_of(last));
            if operation.starts_with('f') {
                call.needs(vector.is_float(), "a vector of floating-point values")
            } else {
                call.needs(vector.is_int(), "a vector of integers")
            }
        } else if name.starts_with("matrix.") {
            self.matrix(call)
        } else if name.ends_with(".element.unordered.atomic") {
            self.atomic_elements(call, last)
        } else if ["smul.fix", "umul.fix", "sdiv.fix", "udiv.fix"]
            .iter()
            .any(|it| name.starts_with(it))
        {
            let width = self.scalar_bits(self.shape(call.result).scalar);
            let most = u64::from(width) - u64::from(name.starts_with('s'));
            let scale = self.module.unsigned_value(last).unwrap_or(0);
            call.needs(scale <= most, "a scale that its integers have room for")
        } else {
            Ok(())
        }
    }

    /// The `text` of the argument `metadata !"text"`.
    fn text_of(&self, argument: Value) -> Option<&[u8]> {
        self.body.metadata(argument).and_then(Metadata::as_string).map(|text| &self.module[text])
    }

    fn fixed_rounding(&self, call: &IntrinsicCall, mode: Value) -> Check {
        call.needs(
            self.text_of(mode).is_some_and(|it| is_rounding_mode(it) && it != b"round.dynamic"),
            "a fixed rounding mode, such as `!\"round.upward\"`",
        )
    }

    /// A conversion between `floats` and the `integers` that hold numbers of a named `format`.
    fn small_format(
        &self,
        call: &IntrinsicCall,
        format: Value,
        integers: TypeId,
        floats: TypeId,
    ) -> Check {
        let width = match self.text_of(format).and_then(|name| name.strip_prefix(b"Float")) {
            Some(b"8E5M2" | b"8E5M2FNUZ" | b"8E4M3" | b"8E4M3FN" | b"8E4M3FNUZ") => 8,
            Some(b"8E4M3B11FNUZ" | b"8E3M4" | b"8E8M0FNU") => 8,
            Some(b"6E3M2FN" | b"6E2M3FN") => 6,
            Some(b"4E2M1FN") => 4,
            _ => return Err(call.lacks("a format, such as `!\"Float8E5M2\"`")),
        };
        let wanted = Shape { scalar: Scalar::Int(width), ..self.shape(floats) };
        call.needs(
            self.shape(integers) == wanted,
            "an integer as wide as its format for each number",
        )
    }

    fn coroutine(&self, call: &IntrinsicCall) -> Check {
        let module = self.module;
        let is_null = |value| module.constant_kind(value) == Some(ConstantKind::Null);
        match *call.site.arguments {
            [id, _] => call.needs(
                self.intrinsic_of(id).is_some_and(|name| name.starts_with("coro.id")),
                "the token of an `llvm.coro.id`",
            ),
            [align, promise, function, parts] => {
                call.needs(self.is_int_constant(align), "a constant alignment")?;
                let is_alloca = promise
                    .as_inst()
                    .is_some_and(|it| matches!(self.body[it].op, Op::Alloca { .. }));
                call.needs(is_alloca || is_null(promise), "an `alloca` or `null` as its promise")?;
                let named = strip_pointer_casts(module, self.body, function).as_global();
                call.needs(
                    named.is_some_and(|it| module[it].function().is_some())
                        || is_null(function) && is_null(parts),
                    "a function, which may be `null` until the coroutine is split",
                )
            }
            _ => Ok(()),
        }
    }

    fn predicate(&self, call: &IntrinsicCall, argument: Value) -> Check {
        let text = self.text_of(argument).unwrap_or_default();
        let known = if call.name.ends_with("icmp") {
            IntPredicate::from_name(text).is_some()
        } else {
            FloatPredicate::from_name(text).is_some() && text != b"true" && text != b"false"
        };
        call.needs(known, "a predicate, such as `!\"ult\"`")
    }

    fn constrained(&self, call: &IntrinsicCall, operation: &str) -> Check {
        let arguments = call.site.arguments.iter().copied();
        let mut strings = arguments.filter(|&it| self.type_of(it) == TypeId::METADATA).rev();
        let behaviour = strings.next().and_then(|it| self.text_of(it));
        call.needs(
            matches!(
                behaviour,
                Some(b"fpexcept.ignore" | b"fpexcept.maytrap" | b"fpexcept.strict")
            ),
            "an exception behaviour, such as `!\"fpexcept.strict\"`",
        )?;
        match strings.next() {
            Some(predicate) if operation.starts_with("fcmp") => self.predicate(call, predicate),
            Some(mode) if self.text_of(mode) == Some(b"round.tonearestaway") => call.needs(
                self.waives(Change::FourFixedRoundings),
                "a rounding mode other than `!\"round.tonearestaway\"`",
            ),
            Some(mode) => call.needs(
                self.text_of(mode).is_some_and(is_rounding_mode),
                "a rounding mode, such as `!\"round.dynamic\"`",
            ),
            None => Ok(()),
        }
    }

    /// An intrinsic that does what the cast `operation` does, if there is such a cast.
    fn conversion(&self, call: &IntrinsicCall, operation: &str, value: Value) -> Check {
        let from = self.type_of(value);
        let Some(op) = CastOp::from_name(operation.as_bytes()) else {
            return Ok(());
        };
        self.castable(op, from, call.result).map_err(|reason| {
            let name = call.name;
            let from = self.ty(from);
            let to = self.ty(call.result);
            fault!("`llvm.{name}` cannot turn {from} into {to}").note(format_args!("it {reason}"))
        })
    }

    fn pointer_mask(&self, call: &IntrinsicCall, pointer: Shape, mask: Shape) -> Check {
        let Scalar::Pointer(space) = pointer.scalar else {
            return Err(call.lacks("a pointer or a vector of pointers"));
        };
        call.needs(pointer.lanes == mask.lanes, "one mask for each pointer")?;
        let as_wide = mask.scalar == Scalar::Int(self.layout.index_bits(space));
        call.needs(
            as_wide || self.waives(Change::IndexWideMask),
            "a mask as wide as the pointer's index",
        )
    }

    fn atomic_elements(&self, call: &IntrinsicCall, size: Value) -> Check {
        let module = self.module;
        let size = module.unsigned_value(size).unwrap_or(1);
        call.needs(size.is_power_of_two(), "an element size that is a power of two")?;
        let length = call.site.arguments.get(2).and_then(|&length| module.unsigned_value(length));
        call.needs(
            length.is_none_or(|it| it.is_multiple_of(size))
                || self.waives(Change::WholeAtomicElements),
            "a length that is a multiple of the element size",
        )?;
        let arguments = call.site.arguments.iter().zip(&module[call.site.call.argument_attributes]);
        let mut pointers =
            arguments.filter(|&(&argument, _)| self.is_pointer(self.type_of(argument)));
        let is_aligned =
            |(_, &list)| module.alignment_in(list).is_some_and(|it| it.bytes() >= size);
        call.needs(
            pointers.all(is_aligned),
            "an `align` of at least the element size on its pointers",
        )
    }

    /// Each bundle of an `llvm.assume` is an attribute: its holder, and then its argument.
    fn assumptions(&self, call: &IntrinsicCall) -> Check {
        if let &[condition] = call.site.arguments
            && !call.site.call.bundles.is_empty()
            && self.module.signed_value(condition) != Some(-1)
        {
            ensure!(
                self.permits(Change::ConditionalAssumeBundle),
                operand = 1,
                "an `llvm.assume` with an operand bundle must have the condition `true`"
            );
        }
        for (tag, operands) in call.site.bundles(self.module) {
            let tag = &self.module[tag];
            let is_pointer = |&value: &Value| self.is_pointer(self.type_of(value));
            let is_int = |&value: &Value| {
                self.module.int_width(self.type_of(value)).is_some_and(|width| {
                    width <= u64::BITS || self.waives(Change::TypedAssumptions)
                })
            };
            let fits = match (AttributeKind::from_name(tag), operands) {
                (None, _) if tag == b"ignore" => true,
                (None, [first, second]) if tag == b"separate_storage" => {
                    is_pointer(first)
                        && is_pointer(second)
                        && self.permits(Change::SeparateStorageBundle)
                }
                (None, _) => false,
                (Some(kind), _)
                    if !is_listed_assumption(kind) && !self.waives(Change::ListedAssumptions) =>
                {
                    false
                }
                (Some(AttributeKind::Align), [pointer, numbers @ ..]) => {
                    is_pointer(pointer)
                        && (numbers.len() == 1
                            || (numbers.len() == 2 && self.permits(Change::AssumedOffset)))
                        && numbers.iter().all(is_int)
                }
                (Some(AttributeKind::Nonnull), [value]) => {
                    is_pointer(value) || self.waives(Change::TypedAssumptions)
                }
                (Some(kind), _) if kind.argument() == ArgumentKind::Bytes => {
                    let is_nullable = kind == AttributeKind::DereferenceableOrNull;
                    let varying = if is_nullable {
                        Change::TypedAssumptions
                    } else {
                        Change::AssumedDereferenceable
                    };
                    matches!(operands, [pointer, bytes] if is_int(bytes) && (self.is_int_constant(*bytes) || self.permits(varying))
&& (is_pointer(pointer) || self.waives(varying)))
                }
                (Some(kind), _)
                    if matches!(
                        kind.argument(),
                        ArgumentKind::None | ArgumentKind::OptionalBytes
                    ) =>
                {
                    operands.len() == usize::from(kind.on_parameter())
                        || kind.on_function() && operands.is_empty()
                }
                (Some(_), _) => operands.len() == 2,
            };
            ensure!(
                fits || self.waives(Change::AssumeBundle),
                at = format_args!("\"{}\"", tag.escape_ascii()),
                "`\"{}\"` with these operands is not an attribute that `llvm.assume` can promise",
                tag.escape_ascii()
            );
        }
        Ok(())
    }
}

fn is_rounding_mode(text: &[u8]) -> bool {
    let mode = text.strip_prefix(b"round.").unwrap_or_default();
    matches!(
        mode,
        b"dynamic" | b"tonearest" | b"tonearestaway" | b"downward" | b"upward" | b"towardzero"
    )
}
