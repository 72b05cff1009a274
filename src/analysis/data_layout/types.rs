//! The size, the alignment and the field offsets of a type.

use super::{Alignments, DataLayout};
use crate::grammar::SpecialType;
use crate::ir::{Align, HashMap, IdMap, Module, Type, TypeId};

/// Lays out the types of one module, each at most once. The module may gain types meanwhile.
///
/// ```
/// use llwright::analysis::{DataLayout, TypeLayouts};
/// use llwright::ir::{Module, Pointers, TypeId};
///
/// let mut module = Module::new(Pointers::Opaque);
/// let pair = module.struct_type(&[TypeId::I8, TypeId::I32]);
/// let mut layouts = TypeLayouts::new(DataLayout::default());
/// assert_eq!(layouts.allocation_size(&module, pair), Some(8));
/// assert_eq!(layouts.field_offsets(&module, pair), Some(&[0, 4][..]));
/// ```
#[derive(Clone, Debug)]
pub struct TypeLayouts {
    data_layout: DataLayout,
    states: IdMap<Type, State>,
    offsets: HashMap<TypeId, Box<[u64]>>,
}

/// How the values of one type lie in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypeLayout {
    /// With `scalable`, the size where `vscale` is 1.
    bits: u64,
    scalable: bool,
    alignments: Alignments,
}

#[derive(Clone, Copy, Debug)]
enum State {
    Unseen,
    /// Its members are being laid out. To meet it now means that it contains itself.
    Open,
    Done(Option<TypeLayout>),
}

impl TypeLayouts {
    /// Starts with nothing laid out.
    pub fn new(data_layout: DataLayout) -> Self {
        Self { data_layout, states: IdMap::filled(State::Unseen), offsets: HashMap::default() }
    }

    /// The rules that it applies.
    pub fn data_layout(&self) -> &DataLayout {
        &self.data_layout
    }

    /// The layout of `ty`. `None` if it has no size, contains itself, or has 2^64 bits or more.
    pub fn get(&mut self, module: &Module, ty: TypeId) -> Option<TypeLayout> {
        if let State::Unseen = self.states[ty] {
            self.lay_out_with_members(module, ty);
        }
        self.known(ty)
    }

    /// Short for [`Self::get`] and [`TypeLayout::allocation_size`].
    pub fn allocation_size(&mut self, module: &Module, ty: TypeId) -> Option<u64> {
        self.get(module, ty)?.allocation_size()
    }

    /// The byte at which each field starts, if `ty` is a struct of a fixed size.
    pub fn field_offsets(&mut self, module: &Module, ty: TypeId) -> Option<&[u64]> {
        self.allocation_size(module, ty)?;
        self.offsets.get(&ty).map(|offsets| &**offsets)
    }

    /// The bytes by which a `getelementptr` over `source` with these indices moves its base.
    pub(crate) fn offset(
        &mut self,
        module: &Module,
        source: TypeId,
        indices: &[i128],
    ) -> Option<i128> {
        let Some((&first, rest)) = indices.split_first() else { return Some(0) };
        let mut offset = first.checked_mul(self.allocation_size(module, source)?.into())?;
        let mut within = source;
        for &index in rest {
            let step;
            if let Type::Array { element, .. } | Type::Vector { element, .. } = module[within] {
                let stride = self.allocation_size(module, element)?;
                // Lanes lie with no padding between them. Releases differ on whether a step minds that.
                let is_padded = self.get(module, element)?.bits != stride * 8;
                if is_padded && index != 0 && matches!(module[within], Type::Vector { .. }) {
                    return None;
                }
                step = index.checked_mul(stride.into())?;
                within = element;
            } else {
                let field = usize::try_from(index).ok()?;
                step = i128::from(*self.field_offsets(module, within)?.get(field)?);
                within = module.struct_fields(within)?.0[field];
            }
            offset = offset.checked_add(step)?;
        }
        Some(offset)
    }

    /// Named structs nest to any depth, so this keeps its own stack.
    fn lay_out_with_members(&mut self, module: &Module, root: TypeId) {
        let mut pending = vec![root];
        while let Some(&ty) = pending.last() {
            match self.states[ty] {
                State::Unseen => {
                    self.states[ty] = State::Open;
                    let unseen = |member: &TypeId| matches!(self.states[*member], State::Unseen);
                    pending.extend(module.member_types(ty).iter().copied().filter(unseen));
                }
                State::Open => self.states[ty] = State::Done(self.lay_out(module, ty)),
                State::Done(_) => _ = pending.pop(),
            }
        }
    }

    fn known(&self, ty: TypeId) -> Option<TypeLayout> {
        match self.states[ty] {
            State::Done(layout) => layout,
            State::Unseen | State::Open => None,
        }
    }

    fn lay_out(&mut self, module: &Module, ty: TypeId) -> Option<TypeLayout> {
        let rules = &self.data_layout;
        let layout = match module[ty] {
            Type::Int(bits) | Type::Byte(bits) => {
                TypeLayout::fixed(bits.into(), rules.integer(bits.into()))
            }
            Type::Float(float) => {
                let bits = float.bits().into();
                let stated = rules.floats.get(&bits).copied();
                TypeLayout::fixed(bits, stated.unwrap_or(Alignments::natural(bits)))
            }
            Type::Pointer { space, .. } => self.pointer(space),
            Type::Vector { element, length, scalable } => {
                let element = self.known(element)?;
                let mut vector = self.vector(element.bits.checked_mul(length.into())?, scalable);
                if rules.aligns_vectors_by_element && !rules.vectors.contains_key(&vector.bits) {
                    let bits = element.padded_bits()?.checked_mul(length.into())?;
                    vector.alignments = Alignments::natural(bits);
                }
                if rules.vectors_take_element_alignment {
                    vector.alignments = element.alignments;
                }
                vector
            }
            Type::Array { element, length } => {
                let element = self.known(element)?;
                let bits = element.padded_bits()?.checked_mul(length)?;
                TypeLayout { bits, ..element }
            }
            Type::Struct { .. } | Type::Named(_) => self.structure(module, ty)?,
            Type::Special(SpecialType::X86Mmx) => self.vector(64, false),
            Type::Special(SpecialType::X86Amx) => TypeLayout::fixed(8192, Alignments::natural(512)),
            Type::Target { .. } => self.target(module, ty)?,
            Type::Special(_) | Type::Function { .. } => return None,
        };
        layout.padded_bits().map(|_| layout)
    }

    fn pointer(&self, space: u32) -> TypeLayout {
        let pointer = self.data_layout.pointer(space);
        TypeLayout::fixed(pointer.bits.into(), pointer.alignments)
    }

    fn vector(&self, bits: u64, scalable: bool) -> TypeLayout {
        let stated = self.data_layout.vectors.get(&bits).copied();
        TypeLayout { bits, scalable, alignments: stated.unwrap_or(Alignments::natural(bits)) }
    }

    fn structure(&mut self, module: &Module, ty: TypeId) -> Option<TypeLayout> {
        let (fields, packed) = module.struct_fields(ty)?;
        let fields: Option<Vec<_>> = fields.iter().map(|&field| self.known(field)).collect();
        let (layout, offsets) = self.arrange(&fields?, packed)?;
        self.offsets.insert(ty, offsets.into());
        Some(layout)
    }

    /// The layout and the field offsets of a struct that need not be a type of the module.
    pub(crate) fn arrange(
        &self,
        fields: &[TypeLayout],
        packed: bool,
    ) -> Option<(TypeLayout, Vec<u64>)> {
        let byte = Alignments::natural(8).abi;
        let mut end = 0;
        let mut widest = byte;
        let mut offsets = Vec::with_capacity(fields.len());
        for field in fields {
            let align = if packed { byte } else { field.alignment() };
            let start = round_up(end, align)?;
            offsets.push(start / 8);
            end = start.checked_add(field.padded_bits()?)?;
            widest = widest.max(align);
        }
        let Alignments { abi, preferred } = self.data_layout.aggregates;
        let layout = TypeLayout {
            bits: round_up(end, widest)?,
            scalable: fields.iter().any(|field| field.scalable),
            alignments: Alignments {
                abi: if packed { byte } else { abi.max(widest) },
                preferred: preferred.max(widest),
            },
        };
        Some((layout, offsets))
    }

    /// A target type lies in memory like an ordinary type that its name decides.
    fn target(&self, module: &Module, ty: TypeId) -> Option<TypeLayout> {
        let Type::Target { name, numbers, .. } = module[ty] else {
            return None;
        };
        let padding =
            |bytes: u32| TypeLayout::fixed(u64::from(bytes) * 8, self.data_layout.integer(8));
        match (&module[name], &module[numbers]) {
            (b"spirv.IntegralConstant" | b"spirv.Literal", _) => None,
            (b"spirv.Padding" | b"dx.Padding", &[bytes]) => Some(padding(bytes)),
            (b"spirv.Type", &[_, bytes @ (1..), word_bits @ (1..)]) => {
                let (bits, word_bits) = (u64::from(bytes) * 8, u64::from(word_bits));
                let word = TypeLayout::fixed(word_bits, self.data_layout.integer(word_bits));
                Some(TypeLayout {
                    bits: word.padded_bits()?.checked_mul(bits / word_bits)?,
                    ..word
                })
            }
            (b"spirv.Type", _) => Some(TypeLayout::fixed(32, self.data_layout.integer(32))),
            (b"aarch64.svcount", _) => Some(self.vector(16, true)),
            (b"riscv.vector.tuple", &[count]) => {
                let register = self.known(*module.member_types(ty).first()?)?.bits.max(64);
                Some(self.vector(register.checked_mul(count.into())?, true))
            }
            (b"amdgcn.named.barrier", _) => Some(self.vector(128, false)),
            (b"wasm.externref", _) => Some(self.pointer(10)),
            (b"wasm.funcref", _) => Some(self.pointer(20)),
            (name, _) if name.starts_with(b"spirv.") || name.starts_with(b"dx.") => {
                Some(self.pointer(0))
            }
            _ => None,
        }
    }
}

impl TypeLayout {
    /// The bits that hold the value: 36 for `i36`. `None`, like every size, if it depends on `vscale`.
    pub fn size_in_bits(self) -> Option<u64> {
        (!self.scalable).then_some(self.bits)
    }

    /// The bytes that a store may write: 5 for `i36`.
    pub fn store_size(self) -> Option<u64> {
        Some(self.size_in_bits()?.div_ceil(8))
    }

    /// The bytes from one element of an array to the next: 8 for `i36`.
    pub fn allocation_size(self) -> Option<u64> {
        self.size_in_bits()?;
        Some(self.padded_bits()? / 8)
    }

    /// The alignment that the ABI demands.
    pub fn alignment(self) -> Align {
        self.alignments.abi
    }

    /// The alignment that an `alloca` gets if it states none.
    pub fn preferred_alignment(self) -> Align {
        self.alignments.preferred
    }

    fn fixed(bits: u64, alignments: Alignments) -> Self {
        Self { bits, scalable: false, alignments }
    }

    fn padded_bits(self) -> Option<u64> {
        round_up(self.bits, self.alignment())
    }
}

fn round_up(bits: u64, align: Align) -> Option<u64> {
    bits.checked_next_multiple_of(align.bytes() * 8)
}
