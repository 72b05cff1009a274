//! Building the code of functions on all cores.
//!
//! 1. The functions are divided into *shares*, one run of neighbours for each thread.
//! 2. The first share is built with the module's own tables, and each other with a fork of them.
//! 3. What the forks have added is imported in file order, so ids follow each other as they would
//!    on one thread.
//! 4. In parallel, the functions and nodes of the forks take the new ids.

use super::operands::Code;
use super::state::{Builder, Definition};
use crate::bitcode::bitstream::{Block, BlockInfo};
use crate::bitcode::fault::{Fault, Result};
use crate::bitcode::window::Window;
use crate::diagnostic::Source;
use crate::ir::{Global, GlobalId, Node, NodeId, Translate, Translation, Verbatim};
use crate::parallel::Workload;

/// A share with fewer bytes would not repay the copy of the tables.
const SMALLEST_SHARE: usize = 1 << 18;

/// A function to be read, and its place in the module.
struct Job<'g> {
    definition: &'g Definition,
    global: &'g mut Global,
}

impl Job<'_> {
    fn size(&self) -> usize {
        self.definition.code.header.length
    }
}

/// The first function that could not be read, and why.
type Outcome = std::result::Result<(), (GlobalId, Fault)>;

impl Builder {
    /// Reads these functions, which must be in the order of their ids.
    pub(super) fn functions(
        &mut self,
        wanted: &[Definition],
        file: &Source,
        info: &BlockInfo,
    ) -> Result {
        let count = share_count(wanted);
        let workload = if count > 1 { Workload::Large } else { Workload::Small };
        let forks = workload.map(1..count, |_| self.fork());
        let mut globals = self.module.lend_globals();
        let mut rest = globals.iter_mut().enumerate();
        let mut jobs = Vec::with_capacity(wanted.len());
        for definition in wanted {
            let found = rest.find(|(index, _)| *index == definition.id.index());
            jobs.push(Job { definition, global: found.expect("the ids rise").1 });
        }
        let outcome = self.build_shares(divide(&mut jobs, count), forks, file, info, workload);
        self.module.return_globals(globals);
        outcome.map_err(|(function, Fault(cause))| {
            Fault::new(format_args!("{cause}, in `{}`", self.module.global_text(function)))
        })
    }

    /// There is a fork for each share but the first.
    fn build_shares(
        &mut self,
        mut shares: Vec<&mut [Job]>,
        forks: Vec<(Self, Translation)>,
        file: &Source,
        info: &BlockInfo,
        workload: Workload,
    ) -> Outcome {
        let (mut forks, mut translations): (Vec<_>, Vec<_>) = forks.into_iter().unzip();
        let builders = std::iter::once(&mut *self).chain(&mut forks);
        let tasks: Vec<_> = builders.zip(&mut shares).collect();
        let outcomes = workload.map(tasks, |(builder, jobs)| builder.build(jobs, file, info));
        outcomes.into_iter().collect::<Outcome>()?;

        let mut nodes = Vec::new();
        let mut next_node = self.next_node().index();
        for (fork, ids) in forks.into_iter().zip(&mut translations) {
            let own = self.import(fork, ids, next_node);
            next_node += own.len();
            nodes.push(own);
        }
        let move_nodes = || {
            for (mut own, ids) in nodes.into_iter().zip(&translations) {
                workload.map(&mut own, |node| node.translate(ids));
                self.module.append_nodes(own);
            }
        };
        let translate_code = || {
            for (jobs, ids) in shares.into_iter().skip(1).zip(&translations) {
                workload.map(jobs, |job| job.global.translate(ids));
            }
        };
        workload.join(move_nodes, translate_code);
        Ok(())
    }

    fn build(&mut self, jobs: &mut [Job], file: &Source, info: &BlockInfo) -> Outcome {
        let mut code = Code::new(self);
        let mut inner = Block::default();
        let mut window = Window::new(file);
        for Job { definition, global } in jobs {
            let raw = window.block(&definition.code);
            raw.and_then(|raw| code.function(global, &definition.header, &raw, info, &mut inner))
                .map_err(|fault| (definition.id, fault))?;
        }
        Ok(())
    }

    /// A builder with copies of the tables, and the translation of the ids that they hold so far.
    fn fork(&self) -> (Self, Translation) {
        let (module, ids) = self.module.fork();
        let mut fork = Self::new(module, self.release);
        fork.earlier_nodes = self.next_node().index();
        fork.tables = self.tables.clone();
        fork.locations.first_local_node = self.locations.first_local_node;
        (fork, ids)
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

fn share_count(wanted: &[Definition]) -> usize {
    let bytes: usize = wanted.iter().map(|definition| definition.code.header.length).sum();
    match bytes / SMALLEST_SHARE {
        // Asking for the number of threads would start them.
        0 | 1 => 1,
        most => most.min(rayon::current_num_threads()),
    }
}

/// Divides `jobs` into `count` runs with about the same number of bytes.
fn divide<'j, 'g>(mut jobs: &'j mut [Job<'g>], count: usize) -> Vec<&'j mut [Job<'g>]> {
    let mut bytes: usize = jobs.iter().map(|job| job.size()).sum();
    let mut shares = Vec::new();
    for remaining in (2..=count).rev() {
        let rest = bytes - bytes / remaining;
        let mut length = 0;
        // A large function goes to the side of the cut that most of it lies on.
        while jobs.get(length).is_some_and(|next| bytes - next.size() / 2 > rest) {
            bytes -= jobs[length].size();
            length += 1;
        }
        shares.extend(jobs.split_off_mut(..length));
    }
    shares.push(jobs);
    shares
}
