//! The definitions of named types.

use super::chunk::Definition;
use super::code::Code;
use super::state::{ERROR_LIMIT, Parser, Part, Result};
use crate::diagnostic::Diagnostics;
use crate::grammar::Keyword;
use crate::ir::{Comments, Module, Name, Type, TypeBody, TypeDefinition, TypeId};
use crate::syntax::lexer::{Lexeme, Token};

/// Aliases are printed in full wherever they are used, and aliases of aliases grow exponentially.
const LARGEST_ALIAS: usize = 10_000;

impl Parser<'_> {
    /// `local '=' 'type' ('opaque' | type)`
    pub fn type_definition(&mut self, comments: Comments) -> Result<Definition> {
        let location = self.location();
        let lexeme = self.advance();
        let name = self.name_of(lexeme)?;
        self.expect(Token::Equals)?;
        self.expect(Keyword::Type)?;
        let body = if self.eat(Keyword::Opaque) {
            TypeBody::Opaque
        } else {
            let ty = self.ty()?;
            match self.chunk.module[ty] {
                Type::Struct { .. } => TypeBody::Struct(ty),
                _ => self.alias_of(lexeme, name, ty)?,
            }
        };
        let definition =
            TypeDefinition { body, location, comments: self.finish_comments(comments) };
        self.chunk.module.type_definitions.insert(name, definition);
        Ok(Definition::Type(name, definition))
    }

    fn alias_of(&mut self, at: Lexeme, name: Name, ty: TypeId) -> Result<TypeBody> {
        if self.part == Part::Later {
            return Err(self.restart_as_whole());
        }
        let module = &mut self.chunk.module;
        let known_types = module.interned::<Type>().len();
        if module.intern(Type::Named(name)).index() < known_types
            && !module.type_definitions.contains_key(&name)
        {
            let message = "only a struct type can be used before its definition, or within it";
            return Err(self.error(Code::Type, at, message));
        }
        let mut pending = vec![ty];
        let mut size = 0;
        while let Some(part) = pending.pop() {
            pending.extend(self.chunk.module.type_parts(part));
            size += 1;
            if size > LARGEST_ALIAS {
                let message = format!(
                    "a type that is not a struct can have a name only up to {LARGEST_ALIAS} parts"
                );
                return Err(self.error(Code::Limit, at, message));
            }
        }
        Ok(TypeBody::Alias(ty))
    }
}

/// Notes where the text needs a struct before it defines it, and refuses what no release accepts.
pub(super) fn note_early_uses(module: &mut Module) -> Result<(), Diagnostics> {
    let early_uses = module.early_uses(&module.presentation.layout);
    let refused = early_uses.iter().filter(|early| early.construct.is_none()).take(ERROR_LIMIT);
    let errors = refused.map(|early| {
        let name = module.name_text(b'%', early.name);
        Code::Type
            .error(format_args!("the fields of `{name}` are needed before it is defined"))
            .at(module.span(early.location))
            .label(module.span(module.type_definitions[&early.name].location), "defined here")
            .help("move the definition to the top of the file")
    });
    Diagnostics::from_iter(errors).into_result()?;
    module.presentation.early_uses = early_uses;
    Ok(())
}
