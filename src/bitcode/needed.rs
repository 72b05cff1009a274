//! Reading from libraries only the functions that a link may need.

use std::sync::Arc;

use super::input::{Input, is_binary};
use super::read::Reader;
use crate::diagnostic::{Diagnostic, Diagnostics, Source};
use crate::ir::{Constant, GlobalId, HashSet, Module, Value};
use crate::syntax::{ParseOptions, parse_with};

/// Each step down a chain of calls costs a walk over the globals. After so many, a library is read whole.
const MOST_STEPS: usize = 200;

/// The names of symbols, which hold across modules.
type Names = HashSet<Vec<u8>>;

/// Reads the modules of `libraries` for a [link](crate::edit::link) that takes only what `users`
/// need. A function in bitcode that nothing refers to is usually left out, and
/// its code is then never decoded.
///
/// # Errors
/// As for [`read_all`](crate::read_all).
pub fn read_needed(
    libraries: &[Arc<Source>],
    users: &[&Module],
    options: ParseOptions,
) -> Result<Vec<Module>, Diagnostics> {
    let mut names = Names::default();
    users.iter().for_each(|user| add_names(&mut names, user, user.globals()));
    // A text is whole at once. Each `None` holds the place of one of `partial`.
    let mut modules = Vec::new();
    let mut partial = Vec::new();
    for library in libraries {
        if is_binary(library) {
            for input in Input::all_in(library)? {
                partial.push(Library::open(input)?);
                modules.push(None);
            }
        } else {
            let module = parse_with(Arc::clone(library), options)?;
            add_names(&mut names, &module, module.globals());
            modules.push(Some(module));
        }
    }
    loop {
        let known = names.len();
        partial.iter_mut().try_for_each(|library| library.read_more(&mut names))?;
        if names.len() == known {
            break;
        }
    }
    for (place, library) in modules.iter_mut().filter(|it| it.is_none()).zip(partial) {
        *place = Some(library.input.finish(library.reader, options)?);
    }
    Ok(modules.into_iter().flatten().collect())
}

/// A module of which some functions have been read.
struct Library<'a> {
    input: Input<'a>,
    reader: Reader<'a>,
    /// What anything that has been read refers to.
    wanted: HashSet<GlobalId>,
    /// How many constants and nodes have been searched for globals.
    searched_constants: usize,
    searched_nodes: usize,
    steps: usize,
}

impl<'a> Library<'a> {
    fn open(input: Input<'a>) -> Result<Self, Diagnostic> {
        let mut reader = input.open()?;
        // This reads only the module's nodes, which may name functions.
        reader.read_code(|_| false).map_err(|fault| input.explain(fault))?;
        let module = reader.module();
        // Only functions are left out, so the other definitions and their comdats stay.
        let kept = module.globals().filter(|&global| !module[global].is_declaration());
        let operands = module.globals().flat_map(|global| module[global].operands());
        let wanted = kept.chain(operands.filter_map(Value::as_global)).collect();
        Ok(Self { input, reader, wanted, searched_constants: 0, searched_nodes: 0, steps: 0 })
    }

    /// Reads the functions that have one of `names` and all that they lead to, and adds the names
    /// of what those refer to.
    fn read_more(&mut self, names: &mut Names) -> Result<(), Diagnostic> {
        let module = self.reader.module();
        let named = names.iter().filter_map(|name| module.find_global(name));
        self.wanted.extend(named.filter(|&global| !module[global].is_local()));
        let mut functions = Vec::new();
        loop {
            self.search(&functions);
            let read = self.reader.read_code(|function| self.wanted.contains(&function));
            functions = read.map_err(|fault| self.input.explain(fault))?;
            if functions.is_empty() {
                add_names(names, self.reader.module(), self.wanted.iter().copied());
                return Ok(());
            }
            self.steps += 1;
            if self.steps == MOST_STEPS {
                self.wanted.extend(self.reader.module().globals());
            }
        }
    }

    /// Wants what `functions` and the new constants and nodes refer to.
    fn search(&mut self, functions: &[GlobalId]) {
        let module = self.reader.module();
        let mut want = |value: Value| self.wanted.extend(value.as_global());
        for constant in module.interned::<Constant>().skip(self.searched_constants) {
            module.constant_operands(constant).for_each(&mut want);
        }
        for node in module.node_ids().skip(self.searched_nodes) {
            module[node].values().filter_map(|it| it.as_value()).for_each(&mut want);
        }
        self.searched_constants = module.interned::<Constant>().len();
        self.searched_nodes = module.node_ids().len();
        for &function in functions {
            module[function].operands().for_each(&mut want);
            let body = module.body(function);
            for operand in body.all_operands() {
                body.unwrapped(operand).iter().copied().for_each(&mut want);
            }
        }
        let comdats: HashSet<_> = self.wanted.iter().filter_map(|&it| module[it].comdat).collect();
        let is_member = |&it: &GlobalId| module[it].comdat.is_some_and(|it| comdats.contains(&it));
        self.wanted.extend(module.globals().filter(is_member));
    }
}

fn add_names(names: &mut Names, module: &Module, globals: impl Iterator<Item = GlobalId>) {
    let symbols = globals.filter(|&global| !module[global].is_local());
    names.extend(symbols.map(|global| module.global_name(global).to_vec()));
}
