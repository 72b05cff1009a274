//! Reading one type, constant or attribute into a module that exists already.
//!
//! The fragment is set into a statement of a scratch module, so that it has exactly the syntax of
//! the IR. What the parser interned there is then imported.

use super::parser::parse;
use crate::diagnostic::{Diagnostic, Diagnostics, Source};
use crate::ir::{
    Argument, Attribute, ImportRules, Metadata, Module, Presentation, Translation, Type, TypeBody,
    TypeId, Value,
};

/// Reading from text. A fragment may name the module's types, but no global or node. Its pointers
/// are respelled for the module: `i32*` as `ptr`, or `ptr` as `i8*`.
impl Module {
    /// The type that `text` spells.
    ///
    /// ```
    /// use llwright::ir::{Module, Pointers};
    ///
    /// let mut module = Module::new(Pointers::Typed);
    /// let ty = module.parse_type("i32 (ptr, ...)")?;
    /// assert_eq!(module.type_text(ty), "i32 (i8*, ...)");
    /// # Ok::<(), llwright::diagnostic::Diagnostics>(())
    /// ```
    ///
    /// # Errors
    /// If it is not one type.
    pub fn parse_type(&mut self, text: &str) -> Result<TypeId, Diagnostics> {
        let (scratch, ids) =
            self.import_fragment("type", ["declare void @f(i8 byval(", "))"], text)?;
        match self.only_attribute(&scratch, &ids) {
            Some(Attribute::Keyword(_, Argument::Type(ty))) => Ok(ty),
            _ => Err(expected_one("type", text)),
        }
    }

    /// The constant that `text` spells, with its type first: `i32 7`.
    ///
    /// # Errors
    /// If it is not one constant.
    pub fn parse_constant(&mut self, text: &str) -> Result<Value, Diagnostics> {
        let (scratch, ids) = self.import_fragment("constant", ["!0 = !{", "}"], text)?;
        let values = scratch.numbered_nodes().flat_map(|node| scratch[node].values());
        match Vec::from_iter(values)[..] {
            [Metadata::Value(value)] => Ok(ids.of(value)),
            _ => Err(expected_one("constant", text)),
        }
    }

    /// The attribute that `text` spells: `nounwind`, `align 8`, `memory(read)`, `"key"="value"`.
    ///
    /// # Errors
    /// If it is not one attribute.
    pub fn parse_attribute(&mut self, text: &str) -> Result<Attribute, Diagnostics> {
        let (scratch, ids) =
            self.import_fragment("attribute", ["declare void @f(i8", ")"], text)?;
        self.only_attribute(&scratch, &ids).ok_or_else(|| expected_one("attribute", text))
    }

    /// The scratch module with `text` between `before` and `after`, and the ids that its things have here.
    fn import_fragment(
        &mut self,
        noun: &str,
        [before, after]: [&str; 2],
        text: &str,
    ) -> Result<(Module, Translation), Diagnostics> {
        let unquoted: String = text.split('"').step_by(2).collect();
        if unquoted.contains(['@', '!', ';']) {
            let message =
                format!("the {noun} `{text}` cannot hold a global, metadata or a comment");
            return Err(Diagnostic::error(message).into());
        }
        let names_types = unquoted.contains('%');
        let types = if names_types { self.type_definitions_text() } else { String::new() };
        // On a line of its own, the fragment is all that an error quotes.
        let mut scratch = parse(Source::new(noun, format!("{types}{before}\n{text}\n{after}")))?;
        if names_types && scratch.type_definitions.len() != self.type_definitions.len() {
            return Err(expected_one(noun, text));
        }
        // How the fragment is spelled must not change how the rest of the module is.
        scratch.presentation = Presentation::default();
        let mut ids = Translation::default();
        self.import_tables(&scratch, &mut ids, &mut OwnPointers);
        Ok((scratch, ids))
    }

    /// The attribute of the parameter of the function in `scratch`, if there is just one of each.
    fn only_attribute(&self, scratch: &Module, ids: &Translation) -> Option<Attribute> {
        let body = scratch.body(scratch.functions().next()?);
        let lists = body.params().map(|param| &self[ids.of(body[param].attributes)]);
        match Vec::from_iter(lists)[..] {
            [&[attribute]] => Some(attribute),
            _ => None,
        }
    }

    /// The definitions of all named types, on one line.
    fn type_definitions_text(&self) -> String {
        let mut text = String::new();
        for (&name, definition) in self.type_definitions.iter() {
            let body = match definition.body {
                TypeBody::Opaque => "opaque".to_owned(),
                TypeBody::Struct(ty) | TypeBody::Alias(ty) => self.type_text(ty),
            };
            text += &format!("{} = type {body} ", self.name_text(b'%', name));
        }
        text
    }
}

fn expected_one(noun: &str, text: &str) -> Diagnostics {
    Diagnostic::error(format!("expected one {noun}, found `{text}`")).into()
}

/// The rules that spell each pointer as the receiving module does.
struct OwnPointers;

impl ImportRules for OwnPointers {
    fn intern_type(&mut self, into: &mut Module, ty: Type) -> TypeId {
        match ty {
            Type::Pointer { pointee, space } => {
                into.pointer_to(pointee.unwrap_or(TypeId::I8), space)
            }
            _ => into.intern(ty),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn module() -> Module {
        parse(Source::new("in.ll", "%pair = type { i8, ptr }\n@g = global %pair poison\n")).unwrap()
    }

    #[test]
    fn fragments_are_read_in_the_dialect_and_with_the_types_of_the_module() {
        let mut module = module();
        let ty = module.parse_type("%pair (i32*)").unwrap();
        assert_eq!(module.type_text(ty), "%pair (ptr)");
        let constant = module.parse_constant("%pair { i8 1, ptr null }").unwrap();
        assert_eq!(module.constant_text(constant), "%pair { i8 1, ptr null }");
        let attribute = module.parse_attribute("byval( %pair )").unwrap();
        assert_eq!(module.attribute_text(attribute), "byval(%pair)");
    }

    #[test]
    fn anything_but_one_fragment_is_refused() {
        let mut module = module();
        assert!(module.parse_type("%other").is_err());
        assert!(module.parse_type("i8), i8 byval(i8").is_err());
        assert!(module.parse_constant("ptr @g").is_err());
        assert!(module.parse_constant("i8 1, i8 2").is_err());
        assert!(module.parse_attribute("cold nounwind").is_err());
        assert!(module.parse_attribute("").is_err());
    }
}
