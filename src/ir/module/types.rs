//! Making types, and the questions that everything asks of them.

use crate::ir::{Body, InstId, List, Module, Pointers, Type, TypeBody, TypeId, Value, View};

impl Module {
    /// A pointer to `pointee` in the module's dialect: `T addrspace(N)*` or `ptr addrspace(N)`.
    pub fn pointer_to(&mut self, pointee: TypeId, space: u32) -> TypeId {
        let pointee = (self.pointers() == Pointers::Typed).then_some(pointee);
        let key = pointee.map_or(0, TypeId::index) + space as usize;
        self.intern_recent(key, Type::Pointer { pointee, space })
    }

    /// The same pointer, or vector of pointers, in another address space. Other types stay.
    #[must_use]
    pub fn in_address_space(&mut self, ty: TypeId, space: u32) -> TypeId {
        let Type::Pointer { pointee, .. } = self[self.scalar_type(ty)] else {
            return ty;
        };
        let pointer = self.intern(Type::Pointer { pointee, space });
        self.shaped_like(ty, pointer)
    }

    /// A vector of `element` as long as `shape`, or `element` itself if `shape` is not a vector.
    #[must_use]
    pub fn shaped_like(&mut self, shape: TypeId, element: TypeId) -> TypeId {
        match self[shape] {
            Type::Vector { length, scalable, .. } => self.vector_type(element, length, scalable),
            _ => element,
        }
    }

    pub(crate) fn vector_type(&mut self, element: TypeId, length: u32, scalable: bool) -> TypeId {
        // Most lengths are at most 16, so the vectors of neighbouring types get different keys.
        let key = 17 * element.index() + length as usize;
        self.intern_recent(key, Type::Vector { element, length, scalable })
    }

    /// The type of a function.
    pub fn function_type(&mut self, result: TypeId, params: &[TypeId], variadic: bool) -> TypeId {
        let params = self.list(params);
        self.intern(Type::Function { result, params, variadic })
    }

    /// A literal struct that is not packed.
    pub fn struct_type(&mut self, fields: &[TypeId]) -> TypeId {
        let fields = self.list(fields);
        self.intern(Type::Struct { fields, packed: false })
    }

    /// The element type of a vector; any other type itself.
    pub fn scalar_type(&self, ty: TypeId) -> TypeId {
        match self[ty] {
            Type::Vector { element, .. } => element,
            _ => ty,
        }
    }

    /// The width of an integer type.
    pub fn int_width(&self, ty: TypeId) -> Option<u32> {
        match self[ty] {
            Type::Int(width) => Some(width),
            _ => None,
        }
    }

    /// The address space of a pointer; `None` for any other type, vectors of pointers included.
    pub fn address_space(&self, ty: TypeId) -> Option<u32> {
        match self[ty] {
            Type::Pointer { space, .. } => Some(space),
            _ => None,
        }
    }

    /// What a typed pointer points to.
    pub fn pointee(&self, ty: TypeId) -> Option<TypeId> {
        match self[ty] {
            Type::Pointer { pointee, .. } => pointee,
            _ => None,
        }
    }

    /// The fields of a literal or named struct, and whether it is packed. `None` if it is opaque.
    pub fn struct_fields(&self, ty: TypeId) -> Option<(&[TypeId], bool)> {
        match self[ty] {
            Type::Struct { fields, packed } => Some((&self[fields], packed)),
            Type::Named(name) => match self.type_definitions.get(&name)?.body {
                TypeBody::Struct(literal) => self.struct_fields(literal),
                TypeBody::Opaque | TypeBody::Alias(_) => None,
            },
            _ => None,
        }
    }

    /// The types of what a value of type `ty` holds: its fields, or the one type of its elements.
    pub(crate) fn member_types(&self, ty: TypeId) -> &[TypeId] {
        match &self[ty] {
            Type::Array { element, .. } | Type::Vector { element, .. } => {
                std::slice::from_ref(element)
            }
            Type::Target { types, .. } => &self[*types],
            _ => self.struct_fields(ty).map_or(&[], |(fields, _)| fields),
        }
    }

    /// The result, the parameters, and whether more may follow, of a function type.
    #[inline]
    pub fn signature(&self, ty: TypeId) -> Option<(TypeId, &[TypeId], bool)> {
        match self[ty] {
            Type::Function { result, params, variadic } => Some((result, &self[params], variadic)),
            _ => None,
        }
    }

    /// The types that `ty` spells directly. A named struct spells none.
    pub fn type_parts(&self, ty: TypeId) -> impl DoubleEndedIterator<Item = TypeId> {
        let (first, rest) = match self[ty] {
            Type::Special(_) | Type::Int(_) | Type::Byte(_) | Type::Float(_) | Type::Named(_) => {
                (None, List::EMPTY)
            }
            Type::Pointer { pointee, .. } => (pointee, List::EMPTY),
            Type::Array { element, .. } | Type::Vector { element, .. } => {
                (Some(element), List::EMPTY)
            }
            Type::Struct { fields: types, .. } | Type::Target { types, .. } => (None, types),
            Type::Function { result, params, .. } => (Some(result), params),
        };
        first.into_iter().chain(self[rest].iter().copied())
    }

    /// The type of an operand of `body`.
    #[inline(always)]
    pub fn type_of(&self, body: &Body, value: Value) -> TypeId {
        match value {
            Value::Inst(inst) => body[inst].ty,
            Value::Param(param) => body[param].ty,
            Value::Block(_) => TypeId::LABEL,
            Value::Constant(constant) => self[constant].ty,
            Value::Global(global) => self[global].ty(),
            Value::Metadata(_) => TypeId::METADATA,
        }
    }

    /// The type of the value that `inst` loads, stores or exchanges.
    pub(crate) fn accessed_type(&self, body: &Body, inst: InstId) -> Option<TypeId> {
        match body.view(inst) {
            View::Load { .. } => Some(body[inst].ty),
            View::Store { value, .. }
            | View::AtomicRmw { value, .. }
            | View::CmpXchg { expected: value, .. } => Some(self.type_of(body, value)),
            _ => None,
        }
    }

    /// The type of a constant or a global.
    ///
    /// # Panics
    /// If `value` is local to a function.
    pub fn constant_type(&self, value: Value) -> TypeId {
        match value {
            Value::Constant(constant) => self[constant].ty,
            Value::Global(global) => self[global].ty(),
            _ => panic!("a local value stands where only a constant may"),
        }
    }
}
