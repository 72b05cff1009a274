//! The alias scopes of one inlined copy.
//!
//! A callee's `!alias.scope` and `!noalias` hold only within one call. So each copy gets scopes of its
//! own, and `llvm.experimental.noalias.scope.decl` tells a loop around it that they start anew.

use crate::analysis::callee_name;
use crate::diagnostic::Diagnostic;
use crate::edit::{Cursor, require_intrinsic};
use crate::grammar::Release;
use crate::intrinsic::Intrinsic;
use crate::ir::{
    HashMap, HashSet, IndexMap, InstId, Metadata, Module, Node, NodeId, RESERVED_PREFIX, TypeId,
};

const DECLARATION: &str = "llvm.experimental.noalias.scope.decl";

/// Gives the copied `insts` their own scopes, and declares at the cursor those that they do not.
/// A release that cannot declare a scope loses them instead.
pub fn renew_scopes(
    cursor: &mut Cursor,
    insts: &[InstId],
    release: Release,
) -> Result<(), Diagnostic> {
    let mut copies = Copies::default();
    let mut declared = HashSet::default();
    for &inst in insts {
        if callee_name(cursor.module, &cursor.body, inst) == DECLARATION.as_bytes()
            && let &[_, operand] = cursor.body.operands(inst)
            && let Some(Metadata::Node(list)) = cursor.body.metadata(operand)
        {
            let list = copies.list(cursor.module, list);
            declared.extend(cursor.module[list].values().filter_map(Metadata::as_node));
            let operand = cursor.body.wrap(Metadata::Node(list));
            cursor.set_argument(inst, 0, operand);
        }
        for kind in ["alias.scope", "noalias"] {
            let module = &mut *cursor.module;
            let attachments = &mut cursor.body[inst].attachments;
            let Some(list) = module.attachment(*attachments, kind) else { continue };
            let own = has_declarations(release).then(|| copies.list(module, list));
            *attachments = module.with_attachment(*attachments, kind, own);
        }
    }
    for scope in copies.scopes.into_values().filter(|scope| !declared.contains(scope)) {
        let ty = cursor.module.function_type(TypeId::VOID, &[TypeId::METADATA], false);
        let function = require_intrinsic(cursor.module, DECLARATION, &[], ty)?;
        let list = cursor.module.add_node(Node::tuple([Metadata::Node(scope)]));
        let operand = cursor.body.wrap(Metadata::Node(list));
        cursor.call(function, &[operand]);
    }
    Ok(())
}

fn has_declarations(release: Release) -> bool {
    let stem = &DECLARATION.as_bytes()[RESERVED_PREFIX.len()..];
    Intrinsic::with_stem(stem).is_some_and(|it| it.signature(release).is_some())
}

#[derive(Default)]
struct Copies {
    lists: HashMap<NodeId, NodeId>,
    scopes: IndexMap<NodeId, NodeId>,
    domains: HashMap<NodeId, NodeId>,
}

impl Copies {
    fn list(&mut self, module: &mut Module, list: NodeId) -> NodeId {
        if let Some(&known) = self.lists.get(&list) {
            return known;
        }
        let scopes = Vec::from_iter(module[list].values().filter_map(Metadata::as_node));
        let own = Node::tuple(scopes.into_iter().map(|it| Metadata::Node(self.scope(module, it))));
        *self.lists.entry(list).or_insert(module.add_node(own))
    }

    /// A scope is `!{identity, domain, name}`, and a domain is `!{identity, name}`.
    fn scope(&mut self, module: &mut Module, scope: NodeId) -> NodeId {
        *self.scopes.entry(scope).or_insert_with(|| {
            let own = with_new_identity(module, scope);
            let domain = module[scope].values().nth(1);
            if let Some(Metadata::Node(domain)) = domain {
                let domain =
                    self.domains.entry(domain).or_insert_with(|| with_new_identity(module, domain));
                module[own].operands[1].value = Metadata::Node(*domain);
            }
            own
        })
    }
}

/// A copy of `node` that starts with itself. The original may start with a string, which would
/// make the two the same.
fn with_new_identity(module: &mut Module, node: NodeId) -> NodeId {
    let own = module.add_node(Node { distinct: true, ..Node::tuple(module[node].values()) });
    if let Some(identity) = module[own].operands.first_mut() {
        identity.value = Metadata::Node(own);
    }
    own
}
