//! The types of generated values, and their constants.

use llwright::grammar::{ArgumentKind, AttributeKind, Release, TypeRequirement};

use super::choices::Choices;

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Int(u32),
    Float,
    Vector,
    /// `%pair = type { i32, float }`
    Pair,
    Pointer(Box<Type>, u32),
}

impl Type {
    pub fn pointer(self, space: u32) -> Type {
        Type::Pointer(Box::new(self), space)
    }
}

impl Choices<'_> {
    pub fn is_opaque(&self) -> bool {
        self.release >= Release::major(15)
    }

    pub fn spell(&self, ty: &Type) -> String {
        match ty {
            Type::Int(width) => format!("i{width}"),
            Type::Float => "float".into(),
            Type::Vector => "<2 x i32>".into(),
            Type::Pair => "%pair".into(),
            Type::Pointer(pointee, space) => self.spell_pointer(&self.spell(pointee), *space),
        }
    }

    pub fn spell_pointer(&self, pointee: &str, space: u32) -> String {
        let space = if space == 0 { String::new() } else { format!(" addrspace({space})") };
        if self.is_opaque() { format!("ptr{space}") } else { format!("{pointee}{space}*") }
    }

    pub fn ty(&mut self) -> Type {
        match self.below(8) {
            0 | 1 => Type::Int(32),
            2 => Type::Int(self.pick(&[1, 8, 64, 128])),
            3 => self.pick(&[Type::Float, Type::Vector, Type::Pair]),
            4 => Type::Float,
            _ => self.pointer_type(),
        }
    }

    pub fn pointer_type(&mut self) -> Type {
        self.ty().pointer(self.pick(&[0, 0, 0, 1, 3, 4]))
    }

    pub fn constant(&mut self, ty: &Type) -> String {
        match ty {
            _ if self.one_in(8) => self.pick(&["undef", "poison"]).into(),
            Type::Int(1) => self.pick(&["false", "true"]).into(),
            Type::Int(128) => self.pick(&["0", "-170141183460469231731687303715884105728"]).into(),
            Type::Int(_) => (self.below(200) as i32 - 72).to_string(),
            Type::Float => {
                self.pick(&["0.000000e+00", "-2.500000e+05", "0x3FB99999A0000000"]).into()
            }
            Type::Vector => self.pick(&["zeroinitializer", "<i32 1, i32 -2>"]).into(),
            Type::Pair => self.pick(&["zeroinitializer", "{ i32 7, float 1.000000e+00 }"]).into(),
            Type::Pointer(..) => "null".into(),
        }
    }

    /// Nothing, or a blank and a hint that suits a parameter of type `ty`.
    pub fn parameter_attribute(&mut self, ty: &Type) -> String {
        let suits = |kind: AttributeKind| match kind.requires() {
            TypeRequirement::Pointer | TypeRequirement::PointerOrVector => {
                matches!(ty, Type::Pointer(..))
            }
            TypeRequirement::NotVoid => true,
            _ => false,
        };
        let stands_alone =
            |kind: AttributeKind| kind.is_hint() && kind.argument() == ArgumentKind::None;
        let kind = self.row(AttributeKind::ALL, |kind| {
            (kind.on_parameter() && stands_alone(kind) && suits(kind)).then(|| kind.releases())
        });
        self.sometimes(3, kind.map_or(String::new(), |kind| format!(" {}", kind.name())))
    }
}
