//! Matches a function type against a row of `grammar/intrinsic-signatures.tsv`, which explains its patterns.

use super::table::Row;
use crate::ir::{Type, TypeId};
use crate::verify::Verifier;
use crate::verify::types::Scalar;

impl Row {
    /// A bit for each parameter that is `immarg`.
    pub fn immediates(&self) -> u64 {
        let marked = self.params.split(' ').enumerate().filter(|(_, it)| it.ends_with('!'));
        marked.fold(0, |all, (index, _)| all | 1 << index)
    }

    /// The signature, for a message.
    pub fn text(&self) -> String {
        let list = |patterns: &str| patterns.replace(' ', ", ").replace('!', " immarg");
        let (results, params) = (list(self.results), list(self.params));
        if results.contains(',') {
            format!("{{ {results} }} ({params})")
        } else {
            format!("{results} ({params})")
        }
    }
}

impl Verifier<'_> {
    pub(super) fn has_signature(&self, ty: TypeId, row: &Row) -> bool {
        let Some((result, params, variadic)) = self.module.signature(ty) else {
            return false;
        };
        let results = match self.module.struct_fields(result) {
            Some((fields, _)) if row.results.contains(' ') => fields,
            _ => std::slice::from_ref(&result),
        };
        let fixed = row.params.trim_end_matches("...").split_whitespace();
        if variadic != row.params.ends_with("...")
            || results.len() != row.results.split(' ').count()
            || params.len() != fixed.clone().count()
        {
            return false;
        }
        let patterns = row.results.split(' ').chain(fixed).map(|it| it.trim_end_matches('!'));
        let slots = patterns.zip(results.iter().chain(params).copied());
        let bound = |letter: &str| {
            let binds = |pattern: &str| pattern.split_once(':').is_some_and(|it| it.0 == letter);
            slots.clone().find(|&(pattern, _)| binds(pattern)).map(|(_, ty)| ty)
        };
        slots.clone().all(|(pattern, ty)| match pattern.split_once([':', '(']) {
            Some((outer, inner)) => match bound(inner.trim_end_matches(')')) {
                Some(other) => self.derives(outer, other, ty),
                None => self.is_of_class(inner, ty),
            },
            None => bound(pattern).map_or_else(|| self.is_of_class(pattern, ty), |it| it == ty),
        })
    }

    fn is_of_class(&self, class: &str, ty: TypeId) -> bool {
        let shape = self.shape(ty);
        match (class, self.module[ty]) {
            ("any", _) => true,
            ("anyint", _) => shape.is_int(),
            ("anyfloat", _) => shape.is_float(),
            ("anyvector", _) => shape.lanes.is_some(),
            ("anyptr", _) => self.is_pointer(ty),
            ("ptr", Type::Pointer { space, .. }) => space == 0,
            (_, Type::Int(width)) => {
                class.strip_prefix('i').is_some_and(|it| it.parse() == Ok(width))
            }
            (_, Type::Float(float)) => class == float.name(),
            (_, Type::Special(special)) => class == special.name(),
            _ => false,
        }
    }

    /// Whether `ty` is `how(other)`.
    fn derives(&self, how: &str, other: TypeId, ty: TypeId) -> bool {
        let (element, own_element) = (self.module.scalar_type(other), self.module.scalar_type(ty));
        let (shape, own) = (self.shape(other), self.shape(ty));
        match how {
            "element" => ty == element,
            "part" => own_element == element && own.scalar != Scalar::Other && own.lanes.is_some(),
            class => own.lanes == shape.lanes && self.is_of_class(class, own_element),
        }
    }
}
