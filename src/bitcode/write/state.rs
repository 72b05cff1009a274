//! The numbers of everything that the whole module shares. Once they are given, nothing changes, so
//! the blocks can be encoded in any order and on any thread.

use std::sync::Mutex;

use super::attributes::AttributeLists;
use super::fields::{Fields, Literal};
use super::nodes::{MODULE, Nodes, Walk};
use super::refusals;
use super::types::Types;
use super::uses::Uses;
use super::values::{Pending, Values};
use crate::analysis::{DataLayout, References, TypeLayouts};
use crate::diagnostic::Diagnostics;
use crate::grammar::{Encoding, Release, Releases};
use crate::ir::{
    Constant, ConstantId, ConstantKind, Expr, GlobalId, GlobalKind, HashMap, IdMap, IndexMap,
    Module, Op, Scope, Symbol, TypeId, Value,
};
use crate::parallel::Workload;
use crate::sorting::sort_by_key;

/// Encodes one module. Each chapter of the format adds its methods in a file of its own.
pub(super) struct Writer<'a> {
    pub module: &'a Module,
    pub release: Release,
    pub workload: Workload,
    pub layout: DataLayout,
    pub type_layouts: Mutex<TypeLayouts>,
    pub fields: Fields,
    /// The globals, in the order of their numbers.
    pub globals: Vec<GlobalId>,
    pub types: Types,
    pub attributes: AttributeLists,
    pub values: Values,
    /// The constants of the module's own block.
    pub constants: Vec<ConstantId>,
    /// The integers that follow those, each with its type, although the graph has no such constant.
    pub integers: IndexMap<(TypeId, i64), ()>,
    pub nodes: Nodes,
    pub kinds: IndexMap<Symbol, ()>,
    pub bundle_tags: IndexMap<Symbol, ()>,
    /// The synchronisation scopes after the two that every module has.
    pub scopes: IndexMap<Symbol, ()>,
    /// The index of each block whose address is taken.
    pub addressed_blocks: HashMap<ConstantId, usize>,
}

/// The count of an `alloca` that states none.
pub(super) const ONE_ELEMENT: (TypeId, i64) = (TypeId::I32, 1);

impl<'a> Writer<'a> {
    /// `runs` are all globals in the order of the text, cut into shares of the work.
    pub fn new(
        module: &'a Module,
        release: Release,
        runs: &[&[GlobalId]],
    ) -> Result<Self, Diagnostics> {
        let layout = DataLayout::checked(module)?;
        let workload = module.workload();
        let mut globals = runs.concat();
        sort_by_key(&mut globals, |&global| match module[global].kind {
            GlobalKind::Variable(_) => 0,
            GlobalKind::Function(_) => 1,
            GlobalKind::Alias(_) => 2,
            GlobalKind::IFunc(_) => 3,
        });
        let fields = Fields::of(release);
        let ((uses, walk), attributes) = workload.join(
            || walk_code(module, &fields, &globals, runs, layout.alloca_space(), workload),
            || AttributeLists::of_globals(module, &globals),
        );
        refusals::check(module, release, &uses, &walk.lost_fields)?;
        let (nodes, mut shared) =
            workload.join(|| walk.finish(), || Shared::of(module, &globals, &uses, attributes));

        let mut values = Values::new(&globals);
        let mut pending = Pending::default();
        let mut integers = IndexMap::default();
        if uses.iter().any(|uses| uses.has_alloca) {
            integers.insert(ONE_ELEMENT, ());
        }
        let mut roots: Vec<_> = globals.iter().flat_map(|&it| module[it].operands()).collect();
        for &literal in nodes.literals.keys() {
            match literal {
                Literal::Value(value) => roots.push(value),
                Literal::Number(number) => _ = integers.insert((TypeId::I64, number), ()),
                Literal::Expression(_) => {}
            }
        }
        for value in roots {
            shared.add_constant(module, value);
            values.add(module, value, &mut pending);
        }
        integers.keys().for_each(|&(ty, _)| shared.types.add(module, ty));
        values.settle(module, &shared.types, &mut pending, globals.len() as u32);

        let scopes = uses.iter().flat_map(|uses| &uses.scopes);
        Ok(Self {
            module,
            release,
            workload,
            type_layouts: Mutex::new(TypeLayouts::new(layout.clone().in_release(release))),
            layout,
            fields,
            globals,
            types: shared.types,
            attributes: shared.attributes,
            values,
            constants: pending.order,
            integers,
            nodes,
            kinds: uses.iter().flat_map(|uses| uses.kinds(module)).map(|it| (it, ())).collect(),
            bundle_tags: shared.bundle_tags,
            scopes: scopes
                .filter(|&&it| !Scope::named(it).is_single_thread(module))
                .map(|&it| (it, ()))
                .collect(),
            addressed_blocks: block_indices(module, &shared.block_addresses),
        })
    }

    /// Whether the module's release is among `releases`.
    #[inline]
    pub fn is_in(&self, releases: Releases) -> bool {
        releases.contains(self.release)
    }

    #[inline(always)]
    pub fn ty(&self, ty: TypeId) -> u32 {
        self.types.number(ty)
    }

    /// The number of one of the [`integers`](Self::integers).
    pub fn integer(&self, integer: (TypeId, i64)) -> u32 {
        let index = self.integers.get_index_of(&integer).unwrap_or_default();
        (self.globals.len() + self.constants.len() + index) as u32
    }

    /// The number of a function's first parameter.
    pub fn first_local(&self) -> u32 {
        (self.globals.len() + self.constants.len() + self.integers.len()) as u32
    }

    /// For each function, the others whose code has the address of one of its blocks. A reader that
    /// loads functions on demand has to load these together.
    pub fn block_address_users(&self) -> HashMap<GlobalId, Vec<GlobalId>> {
        let mut users = HashMap::<_, Vec<_>>::default();
        if self.addressed_blocks.is_empty() || !self.is_in(Encoding::BlockAddressUsers.releases()) {
            return users;
        }
        let mut references = References::new(self.module);
        for (user, _) in self.module.definitions() {
            references.add_contents(user);
            // Constants are looked into as the globals that they lead to are asked for.
            references.by_ref().for_each(drop);
            for constant in references.constants() {
                if let ConstantKind::BlockAddress { function, .. } = self.module[constant].kind
                    && function != user
                {
                    let listed = users.entry(function).or_default();
                    if listed.last() != Some(&user) {
                        listed.push(user);
                    }
                }
            }
            references.clear();
        }
        users
    }
}

/// What is numbered beside the metadata.
#[derive(Default)]
struct Shared {
    types: Types,
    attributes: AttributeLists,
    bundle_tags: IndexMap<Symbol, ()>,
    block_addresses: Vec<ConstantId>,
    is_added: IdMap<Constant, bool>,
}

impl Shared {
    /// `attributes` are those of the `globals`.
    fn of(
        module: &Module,
        globals: &[GlobalId],
        uses: &[Uses],
        attributes: AttributeLists,
    ) -> Self {
        let mut shared = Self { attributes, ..Self::default() };
        // The types of instructions come first, since records that are not abbreviated name them most.
        for &ty in uses.iter().flat_map(|uses| &uses.types.order) {
            shared.types.add(module, ty);
        }
        for &global in globals {
            shared.types.add(module, module[global].value_type());
            shared.types.add(module, module[global].ty());
        }
        for &call in uses.iter().flat_map(|uses| &uses.calls.order) {
            shared.types.add(module, module[call].ty);
            shared.attributes.add_call(module, call);
            shared.bundle_tags.extend(module[module[call].bundles].iter().map(|it| (it.tag, ())));
        }
        shared.attributes.add_types(module, &mut shared.types);
        for &constant in uses.iter().flat_map(|uses| &uses.constants.order) {
            shared.add_constant(module, constant.into());
        }
        shared
    }

    /// Adds the types and the block addresses within `value`.
    fn add_constant(&mut self, module: &Module, value: Value) {
        let Value::Constant(constant) = value else { return };
        if std::mem::replace(&mut self.is_added[constant], true) {
            return;
        }
        self.types.add(module, module[constant].ty);
        match module[constant].kind {
            ConstantKind::Expr(Expr { op: Op::GetElementPtr(source), .. }) => {
                self.types.add(module, source);
            }
            ConstantKind::BlockAddress { .. } => self.block_addresses.push(constant),
            _ => {}
        }
        module.constant_operands(constant).for_each(|operand| self.add_constant(module, operand));
    }
}

/// Finds what each run uses on all cores, while one follows the metadata that they name.
fn walk_code<'a>(
    module: &'a Module,
    fields: &'a Fields,
    globals: &[GlobalId],
    runs: &[&[GlobalId]],
    stack_space: u32,
    workload: Workload,
) -> (Vec<Uses>, Walk<'a>) {
    let start = || Walk::from_module(module, fields, globals);
    let mut walk = None;
    let mut all = Vec::new();
    workload.for_each_in_order(
        runs.iter(),
        |run| Uses::of(module, run, stack_space),
        |mut uses| {
            let walk = walk.get_or_insert_with(start);
            uses.nodes.drain(..).for_each(|nodes| walk.add_function(&nodes));
            all.push(uses);
        },
    );
    let mut walk = walk.unwrap_or_else(start);
    for &string in all.iter().flat_map(|uses| &uses.strings.order) {
        walk.add_string(string, MODULE);
    }
    (all, walk)
}

fn block_indices(module: &Module, addresses: &[ConstantId]) -> HashMap<ConstantId, usize> {
    let mut of_functions = HashMap::<GlobalId, HashMap<_, _>>::default();
    let index = |&address: &ConstantId| {
        let ConstantKind::BlockAddress { function, block } = module[address].kind else {
            return None;
        };
        let of_blocks = || module.body(function).blocks().zip(0..).collect();
        Some((address, *of_functions.entry(function).or_insert_with(of_blocks).get(&block)?))
    };
    addresses.iter().filter_map(index).collect()
}
