//! Building the code of functions on all cores.
//!
//! 1. One thread fills the module's nodes and then starts on all functions, with the module's own
//!    tables. Code needs only the ids of those nodes.
//! 2. A thread without work takes the later half of what another has left, and builds that *share*
//!    with a fork of the tables.
//! 3. What the forks have added is imported in file order, so ids follow each other as they would
//!    on one thread.
//! 4. In parallel, the functions and nodes of the forks take the new ids.

use super::backlog::{Backlog, Job};
use super::function::Buffers;
use super::metadata::EmptyNodes;
use super::operands::Code;
use super::state::{Builder, Definition, Tables};
use crate::bitcode::bitstream::BlockInfo;
use crate::bitcode::fault::{Fault, Result};
use crate::bitcode::window::Window;
use crate::diagnostic::Source;
use crate::ir::{COMPILE_UNITS, Global, GlobalId, Node, NodeId, Translate, Translation, Verbatim};
use crate::parallel::Workload;
use crate::sorting::sort_by_key;

/// Less code than this is built before threads would have repaid their copies of the tables.
const PARALLEL_SIZE: usize = 1 << 19;

/// Functions that follow each other, or else what went wrong first.
type Built<'g> = Result<Vec<Job<'g>>, Failure>;

/// A fault, and the function that it is in, if any.
type Failure = (Option<GlobalId>, Fault);

/// What a thread has built with a fork.
struct Share<'g> {
    fork: Builder,
    built: Built<'g>,
}

/// What all threads build from.
struct Work<'a, 'g> {
    file: &'a Source,
    info: &'a BlockInfo,
    backlog: Backlog<'g>,
    has_debug_info: bool,
}

impl Builder {
    /// Reads these nodes, and these functions, which must be in the order of their ids.
    pub(super) fn nodes_and_functions(
        &mut self,
        nodes: Vec<EmptyNodes>,
        wanted: &[Definition],
        file: &Source,
        info: &BlockInfo,
    ) -> Result {
        let bytes: usize = wanted.iter().map(|definition| definition.code.header.length).sum();
        // Asking for the number of threads would start them.
        let threads = if bytes < PARALLEL_SIZE { 1 } else { rayon::current_num_threads() };
        let original = (threads > 1).then(|| {
            self.module.share_symbols();
            (self.fork(), self.module.identity())
        });
        let mut globals: Vec<Global> = self.module.lend_globals();
        let backlog = Backlog::new(wanted, &mut globals, threads);
        let has_debug_info = !self.module.named_nodes(COMPILE_UNITS).is_empty();
        let work = Work { file, info, backlog, has_debug_info };
        self.module.reserve_nodes(work.nodes_in(bytes));
        let outcome = match original {
            Some(original) => self.build_on_all(nodes, &work, original, threads),
            None => self.build_first(nodes, &work),
        };
        self.module.return_globals(globals);
        self.module.unshare_symbols();
        outcome.map_err(|(function, Fault(cause))| match function {
            Some(function) => {
                Fault::new(format_args!("{cause}, in `{}`", self.module.global_text(function)))
            }
            None => Fault(cause),
        })
    }

    /// The part of the first thread.
    fn build_first(&mut self, nodes: Vec<EmptyNodes>, work: &Work) -> Result<(), Failure> {
        self.fill_nodes(nodes).map_err(|fault| (None, fault))?;
        self.build(work, 0).map(drop)
    }

    /// `original` is a fork from before any of the `work`, and `ids` are those of that time.
    fn build_on_all(
        &mut self,
        nodes: Vec<EmptyNodes>,
        work: &Work,
        (original, ids): (Self, Translation),
        threads: usize,
    ) -> Result<(), Failure> {
        let workload = Workload::Large;
        // The calling thread is among those that fork, so its heap gets the memory of a fork back.
        let (others, (first, mut shares)) = workload.join(
            || workload.map(1..threads, |thread| work.help(thread, &original)),
            || (self.build_first(nodes, work), work.help(0, &original)),
        );
        drop(original);
        first?;
        shares.extend(others.into_iter().flatten());
        sort_by_key(&mut shares, |share| match &share.built {
            Ok(jobs) => jobs.first().map(|job| job.definition.id),
            Err((function, _)) => *function,
        });

        let mut nodes = Vec::new();
        let mut code = Vec::new();
        let mut translations = Vec::new();
        let mut next_node = self.next_node().index();
        for Share { fork, built } in shares {
            let mut ids = ids.clone();
            code.push(built?);
            let own = self.import(fork, &mut ids, next_node);
            next_node += own.len();
            nodes.push(own);
            translations.push(ids);
        }
        let move_nodes = || {
            for (mut own, ids) in nodes.into_iter().zip(&translations) {
                workload.map(&mut own, |node| node.translate(ids));
                self.module.append_nodes(own);
            }
        };
        let translate_code = || {
            for (jobs, ids) in code.into_iter().zip(&translations) {
                workload.map(jobs, |job| job.global.translate(ids));
            }
        };
        workload.join(move_nodes, translate_code);
        Ok(())
    }

    /// Builds what the backlog has for `thread`.
    fn build<'g>(&mut self, work: &Work<'_, 'g>, thread: usize) -> Built<'g> {
        let mut code = Code::new(self);
        let mut buffers = Buffers::default();
        let mut window = Window::new(work.file);
        let mut built = Vec::new();
        while let Some(jobs) = work.backlog.take(thread, &mut built) {
            for Job { definition, global, .. } in jobs {
                let header = &definition.header;
                let raw = window.block(&definition.code);
                raw.and_then(|raw| code.function(global, header, &raw, work.info, &mut buffers))
                    .map_err(|fault| (Some(definition.id), fault))?;
            }
        }
        Ok(built)
    }

    /// A builder with copies of the tables.
    fn fork(&self) -> Self {
        let mut fork = Self::new(self.module.fork(), self.release);
        fork.earlier_nodes = self.next_node().index();
        fork.tables = self.tables.clone();
        fork.locations.first_local_node = self.locations.first_local_node;
        fork
    }

    /// Takes over what `fork` has added, and completes `ids`. It returns the fork's nodes, which
    /// are to stand from the index `first_node` on.
    fn import(&mut self, mut fork: Self, ids: &mut Translation, first_node: usize) -> Vec<Node> {
        let nodes = fork.module.take_nodes();
        ids.nodes.extend((first_node..first_node + nodes.len()).map(NodeId::from_index));
        // Of two equal locations the earlier is used, and the other is left without a user.
        for (location, node) in fork.locations.shared {
            let new = &mut ids.nodes[node.index()];
            *new = *self.locations.shared.entry(location).or_insert(*new);
        }
        self.module.import_tables(&fork.module, ids, &mut Verbatim);
        self.block_addresses.append(&mut fork.block_addresses);
        nodes
    }
}

impl<'g> Work<'_, 'g> {
    /// A generous guess at how many nodes so many `bytes` of code add.
    fn nodes_in(&self, bytes: usize) -> usize {
        const BYTES_PER_NODE: usize = 16;
        if self.has_debug_info { bytes / BYTES_PER_NODE } else { 0 }
    }

    /// Has `thread` take shares from the others, for as long as they have enough left.
    fn help(&self, thread: usize, original: &Builder) -> Vec<Share<'g>> {
        let mut shares = Vec::new();
        while let Some(bytes) = self.backlog.take_over_half(thread) {
            let mut fork = original.fork();
            fork.module.reserve_nodes(self.nodes_in(bytes));
            let built = fork.build(self, thread);
            // The next fork can have the memory of what an import does not need.
            fork.tables = Tables::default();
            shares.push(Share { fork, built });
        }
        shares
    }
}
