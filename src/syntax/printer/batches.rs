//! Prints runs of items in parallel and writes them in order, so the whole text is never in memory.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver};

use rayon::Yield;

use super::memo::Memos;
use super::spellings::Spellings;
use super::state::Printer;
use crate::ir::{Item, Module};
use crate::parallel::Workload;

/// The lines in a batch: enough to outweigh scheduling, few enough to stay in the cache.
const BATCH_LINES: usize = 1024;

/// The memory that a buffer keeps for the next batch. Only a long function needs more.
const KEPT_BYTES: usize = 256 * BATCH_LINES;

/// A module of fewer batches than this is printed on the calling thread.
const PARALLEL_BATCHES: usize = 16;

/// So many batches for each thread are being printed or wait to be written.
const BATCHES_PER_THREAD: usize = 4;

pub(super) fn write(module: &Module, out: &mut impl io::Write) -> io::Result<()> {
    let workload = Workload::of(module.presentation.layout.len());
    let (items, spellings) = workload.join(|| module.borrowed_items(), || Spellings::new(module));
    let spellings = &spellings.with_order(&items);
    // The later batches are found while the first are printed.
    let mut later = batches(module, &items);
    let batches = Vec::from_iter(later.by_ref().take(PARALLEL_BATCHES));
    let new_printer = || Printer { memos: Memos::new(), ..Printer::new(spellings) };
    if batches.len() < PARALLEL_BATCHES {
        let mut printer = new_printer();
        return batches.iter().try_for_each(|batch| {
            print_batch(&mut printer, batch);
            out.write_all(&printer.out)
        });
    }
    let mut batches = batches.into_iter().chain(later);
    rayon::in_place_scope_fifo(|scope| {
        let mut start_next = |mut printer| {
            let batch = batches.next()?;
            let (sender, receiver) = mpsc::sync_channel(1);
            scope.spawn_fifo(move |_| {
                print_batch(&mut printer, batch);
                // After a failed write nobody waits for it.
                let _ = sender.send(printer);
            });
            Some(receiver)
        };
        let count = BATCHES_PER_THREAD * rayon::current_num_threads();
        let mut started: VecDeque<_> =
            (0..count).map_while(|_| start_next(new_printer())).collect();
        while let Some(mut printer) = started.pop_front().and_then(help_until_received) {
            out.write_all(&printer.out)?;
            if printer.out.capacity() > KEPT_BYTES {
                printer.out = Vec::new();
            }
            started.extend(start_next(printer));
        }
        Ok(())
    })
}

/// Does other work of the pool while it waits. `None` if the sender has panicked, which the scope
/// then passes on.
fn help_until_received<T>(receiver: Receiver<T>) -> Option<T> {
    loop {
        if let Ok(received) = receiver.try_recv() {
            return Some(received);
        }
        if rayon::yield_now() != Some(Yield::Executed) {
            return receiver.recv().ok();
        }
    }
}

fn batches<'a>(module: &Module, items: &'a [Item]) -> impl Iterator<Item = &'a [Item]> {
    let mut lines = 0;
    let is_last_of_batch = move |item: &Item| {
        lines += match *item {
            Item::Global(global) => {
                1 + module[global].function().map_or(0, |function| function.body().id_bounds().0)
            }
            _ => 1,
        };
        let is_full = lines >= BATCH_LINES;
        if is_full {
            lines = 0;
        }
        is_full
    };
    items.split_inclusive(is_last_of_batch)
}

fn print_batch(printer: &mut Printer, batch: &[Item]) {
    printer.out.clear();
    batch.iter().for_each(|&item| printer.item(item));
}
