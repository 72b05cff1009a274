//! Decides how each parameter of a kernel reaches the runtime. Only the device module matters here.

use super::accesses::Accesses;
use super::misreading::{Misreading, Misreadings};
use super::obstacle::Obstacle;
use crate::analysis::{DataLayout, TypeLayout, TypeLayouts};
use crate::grammar::{AttributeKind, FloatType};
use crate::ir::{GlobalId, HashMap, HashSet, Module, Param, ParamId, Type, TypeId};

/// A parameter of a kernel. The host has the address of its bytes.
#[derive(Debug)]
pub struct Parameter {
    /// How many bytes it has.
    pub size: u64,
    pub passing: Passing,
}

#[derive(Debug)]
pub enum Passing {
    Scalar(Scalar),
    /// A pointer to device memory.
    Buffer(Buffer),
    /// `size` bytes, gathered from `pieces`, and then the buffers that were taken out of them.
    Bytes {
        size: u64,
        pieces: Vec<Piece>,
        buffers: Vec<Buffer>,
    },
}

/// The types for which the runtime has a setter.
#[derive(Clone, Copy, Debug)]
pub enum Scalar {
    Int8,
    Int32,
    Int64,
    Float,
}

/// A pointer to device memory within an argument.
#[derive(Clone, Copy, Debug)]
pub struct Buffer {
    pub offset: u64,
    pub pointer_bits: u32,
    pub element_size: u64,
}

/// Bytes of an argument, and where they go in what the runtime gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub from: u64,
    pub to: u64,
    pub size: u64,
}

/// The runtime takes sizes as `int`.
const MOST_BYTES: u64 = i32::MAX as u64;

/// Structs that share their members can have exponentially many.
const MOST_MEMBERS: usize = 1 << 20;

/// Classifies the parameters of one device module's kernels.
pub struct Classifier<'a> {
    device: &'a Module,
    layouts: TypeLayouts,
    misreadings: Misreadings<'a>,
    accesses: Accesses,
    /// For each struct, the layout without its pointers, and the offsets of the members that stay.
    reduced: HashMap<TypeId, (TypeLayout, Vec<u64>)>,
}

impl<'a> Classifier<'a> {
    pub fn new(device: &'a Module, layout: DataLayout) -> Self {
        let layouts = TypeLayouts::new(layout);
        let mut misreadings = Misreadings::new(device, layouts.clone());
        let accesses = Accesses::find(device, &mut misreadings);
        Self { device, layouts, misreadings, accesses, reduced: HashMap::default() }
    }

    pub fn classify(&mut self, kernel: GlobalId, param: ParamId) -> Result<Parameter, Obstacle> {
        let declared = self.device.body(kernel)[param];
        let copied = self.copied_type(declared);
        let ty = copied.unwrap_or(declared.ty);
        let parameter = self.by_type(ty)?;
        // A pointer's type may hide what it points to, and then only the code tells.
        let misreading = match copied {
            Some(_) => self.accesses.through_contents(kernel, param),
            None => self.accesses.through(kernel, param),
        };
        match misreading {
            None => Ok(parameter),
            Some(misreading) if self.is_pointer(ty) => Err(behind_pointer(misreading)),
            Some(misreading) => Err(behind_member(misreading)),
        }
    }

    fn by_type(&mut self, ty: TypeId) -> Result<Parameter, Obstacle> {
        let size = self.size(ty)?;
        let passing = match self.device[ty] {
            Type::Int(1 | 8) => Passing::Scalar(Scalar::Int8),
            Type::Int(32) => Passing::Scalar(Scalar::Int32),
            Type::Int(64) => Passing::Scalar(Scalar::Int64),
            Type::Float(FloatType::Float) => Passing::Scalar(Scalar::Float),
            Type::Pointer { pointee, .. } => return self.pointer(pointee),
            Type::Vector { element, length, .. } if !self.is_pointer(element) => {
                self.check_bytes(ty)?;
                whole(self.size(element)? * u64::from(length), size)
            }
            Type::Struct { .. } | Type::Named(_) if self.has_buffers(ty) => self.split(ty)?,
            Type::Struct { .. } | Type::Named(_) => {
                self.check_bytes(ty)?;
                whole(size, size)
            }
            Type::Float(FloatType::Double) => return Err(Obstacle::Double),
            Type::Int(_) | Type::Float(_) if size == 2 => return Err(Obstacle::TwoBytes),
            _ => return Err(Obstacle::NoSetter),
        };
        match passing {
            Passing::Bytes { size, .. } if size > MOST_BYTES => Err(Obstacle::TooLarge),
            _ => Ok(Parameter { size, passing }),
        }
    }

    /// A pointer marked `byval` or `byref` stands for what it points to.
    fn copied_type(&self, param: Param) -> Option<TypeId> {
        let marked = |kind| self.device.attribute_type(param.attributes, kind, param.ty);
        marked(AttributeKind::Byval).or_else(|| marked(AttributeKind::Byref))
    }

    /// Refuses a value whose bytes the runtime would misread.
    fn check_bytes(&mut self, ty: TypeId) -> Result<(), Obstacle> {
        match self.misreadings.of_value(ty) {
            None => Ok(()),
            Some(Misreading::Double) => Err(Obstacle::HoldsDouble),
            Some(Misreading::Packed) => Err(Obstacle::Packed),
        }
    }

    /// The host has one kind of pointer, whatever address space the kernel asks for.
    fn pointer(&mut self, pointee: Option<TypeId>) -> Result<Parameter, Obstacle> {
        if pointee.is_some_and(|pointee| self.has_buffers(pointee)) {
            return Err(Obstacle::PointerToBuffers);
        }
        if let Some(misreading) = pointee.and_then(|ty| self.misreadings.of_elements(ty)) {
            return Err(behind_pointer(misreading));
        }
        let buffer = self.buffer(0, pointee, 0);
        Ok(Parameter {
            size: buffer.pointer_bits.div_ceil(8).into(),
            passing: Passing::Buffer(buffer),
        })
    }

    fn buffer(&mut self, offset: u64, pointee: Option<TypeId>, space: u32) -> Buffer {
        let element_size = pointee.and_then(|ty| self.layouts.allocation_size(self.device, ty));
        Buffer {
            offset,
            pointer_bits: self.layouts.data_layout().pointer_bits(space),
            element_size: element_size.unwrap_or(1).min(MOST_BYTES),
        }
    }

    /// Whether `ty` is a struct with a buffer in it or in a nested struct. Arrays are not searched.
    fn has_buffers(&self, ty: TypeId) -> bool {
        let mut seen = HashSet::default();
        let mut pending = self.members(ty).to_vec();
        while let Some(member) = pending.pop() {
            if self.is_buffer(member) {
                return true;
            }
            if seen.insert(member) {
                pending.extend(self.members(member));
            }
        }
        false
    }

    /// Takes the pointers out of the struct `root`.
    fn split(&mut self, root: TypeId) -> Result<Passing, Obstacle> {
        let size =
            self.reduce(root).and_then(TypeLayout::allocation_size).ok_or(Obstacle::TooLarge)?;
        let mut pieces = Vec::new();
        let mut buffers = Vec::new();
        let mut pending = vec![(root, 0, 0)];
        for _ in 0..MOST_MEMBERS {
            let Some((ty, from, to)) = pending.pop() else {
                return Ok(Passing::Bytes { size, pieces, buffers });
            };
            match self.device[ty] {
                Type::Pointer { pointee, space } if self.is_buffer(ty) => {
                    if let Some(found) = pointee.and_then(|ty| self.misreadings.of_elements(ty)) {
                        return Err(behind_member(found));
                    }
                    buffers.push(self.buffer(from, pointee, space));
                }
                Type::Pointer { .. } => {}
                Type::Struct { .. } | Type::Named(_) => {
                    let places = self.member_places(ty).into_iter().rev();
                    pending.extend(places.map(|(ty, old, new)| (ty, from + old, to + new)));
                }
                _ => {
                    self.check_bytes(ty)?;
                    append(&mut pieces, Piece { from, to, size: self.size(ty)? });
                }
            }
        }
        Err(Obstacle::TooLarge)
    }

    /// Each member of a struct, with its offset there and in the reduced struct; 0 for a pointer.
    fn member_places(&mut self, ty: TypeId) -> Vec<(TypeId, u64, u64)> {
        let old = self.layouts.field_offsets(self.device, ty).unwrap_or_default().to_vec();
        let mut new = self.reduced[&ty].1.iter().copied();
        let places = self.members(ty).iter().zip(old).map(|(&member, old)| {
            let new = if self.is_pointer(member) { None } else { new.next() };
            (member, old, new.unwrap_or(0))
        });
        places.collect()
    }

    /// Lays out the reduced structs of `root`, which has a size, and of the structs within it.
    fn reduce(&mut self, root: TypeId) -> Option<TypeLayout> {
        let mut pending = vec![root];
        while let Some(&ty) = pending.last() {
            if self.reduced.contains_key(&ty) {
                pending.pop();
                continue;
            }
            let waiting = pending.len();
            pending.extend(self.members(ty).iter().filter(|&&member| {
                self.device.struct_fields(member).is_some() && !self.reduced.contains_key(&member)
            }));
            if pending.len() == waiting {
                self.reduce_one(ty)?;
            }
        }
        Some(self.reduced[&root].0)
    }

    fn reduce_one(&mut self, ty: TypeId) -> Option<()> {
        let mut kept = self.members(ty).to_vec();
        kept.retain(|&member| !self.is_pointer(member));
        if kept.is_empty() {
            kept.push(TypeId::I32);
        }
        let layouts = kept.iter().map(|member| match self.reduced.get(member) {
            Some(&(layout, _)) => Some(layout),
            None => self.layouts.get(self.device, *member),
        });
        let layouts = layouts.collect::<Option<Vec<_>>>()?;
        self.reduced.insert(ty, self.layouts.arrange(&layouts, false)?);
        Some(())
    }

    fn members(&self, ty: TypeId) -> &'a [TypeId] {
        self.device.struct_fields(ty).map_or(&[], |(members, _)| members)
    }

    fn is_pointer(&self, ty: TypeId) -> bool {
        self.device.address_space(ty).is_some()
    }

    /// Whether a member of this type is one that the runtime turns into an OpenCL buffer.
    fn is_buffer(&self, ty: TypeId) -> bool {
        let is_data =
            |ty| matches!(self.device[ty], Type::Int(_) | Type::Float(_) | Type::Vector { .. });
        self.is_pointer(ty) && self.device.pointee(ty).is_none_or(is_data)
    }

    fn size(&mut self, ty: TypeId) -> Result<u64, Obstacle> {
        match self.layouts.allocation_size(self.device, ty) {
            Some(size @ ..=MOST_BYTES) => Ok(size),
            Some(_) => Err(Obstacle::TooLarge),
            None => Err(Obstacle::Unsized),
        }
    }
}

fn behind_pointer(misreading: Misreading) -> Obstacle {
    match misreading {
        Misreading::Double => Obstacle::PointerToDouble,
        Misreading::Packed => Obstacle::PointerToPacked,
    }
}

fn behind_member(misreading: Misreading) -> Obstacle {
    match misreading {
        Misreading::Double => Obstacle::MemberPointsToDouble,
        Misreading::Packed => Obstacle::MemberPointsToPacked,
    }
}

/// `size` bytes as they are, of an argument that has `available`: a vector of `i1` has fewer.
fn whole(size: u64, available: u64) -> Passing {
    let pieces = vec![Piece { from: 0, to: 0, size: size.min(available) }];
    Passing::Bytes { size, pieces, buffers: Vec::new() }
}

/// Members that move by the same distance are copied at once, with what lies between them.
fn append(pieces: &mut Vec<Piece>, piece: Piece) {
    match pieces.last_mut() {
        Some(last) if piece.from - last.from == piece.to - last.to => {
            last.size = piece.from - last.from + piece.size;
        }
        _ => pieces.push(piece),
    }
}
