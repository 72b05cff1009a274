//! Prints runs of items in parallel and writes them in order, so the whole text is never in memory.

use std::io;

use super::memo::Memos;
use super::spellings::Spellings;
use super::state::Printer;
use crate::ir::{Item, Module};
use crate::parallel::Workload;

/// The lines in a batch: enough to outweigh scheduling, few enough to stay in the cache.
const BATCH_LINES: usize = 1024;

/// A module of fewer batches than this is printed on the calling thread.
const PARALLEL_BATCHES: usize = 16;

/// Batches for each thread in a wave. While one wave is written, the next is printed.
const BATCHES_PER_THREAD: usize = 6;

pub(super) fn write(module: &Module, out: &mut impl io::Write) -> io::Result<()> {
    let workload = Workload::of(module.presentation.layout.len());
    let (items, spellings) = workload.join(|| module.borrowed_items(), || Spellings::new(module));
    let spellings = &spellings.with_order(&items);
    let batches = batches(module, &items);
    let new_printer = || Printer { memos: Memos::new(), ..Printer::new(spellings) };
    if batches.len() < PARALLEL_BATCHES {
        let mut printer = new_printer();
        return batches.iter().try_for_each(|batch| {
            print_batch(&mut printer, batch);
            out.write_all(&printer.out)
        });
    }
    let wave_size = BATCHES_PER_THREAD * rayon::current_num_threads();
    let mut printed: Vec<Printer> = Vec::new();
    let mut printing = Vec::new();
    // The empty wave at the end only writes the last real one.
    for wave in batches.chunks(wave_size).chain([&[][..]]) {
        printing.resize_with(wave.len(), new_printer);
        rayon::in_place_scope_fifo(|scope| {
            for (batch, printer) in wave.iter().zip(&mut printing) {
                scope.spawn_fifo(|_| print_batch(printer, batch));
            }
            printed.iter().try_for_each(|printer| out.write_all(&printer.out))
        })?;
        std::mem::swap(&mut printed, &mut printing);
    }
    Ok(())
}

fn batches<'a>(module: &Module, items: &'a [Item]) -> Vec<&'a [Item]> {
    let mut lines = 0;
    let is_last_of_batch = |item: &Item| {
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
    items.split_inclusive(is_last_of_batch).collect()
}

fn print_batch(printer: &mut Printer, batch: &[Item]) {
    printer.out.clear();
    batch.iter().for_each(|&item| printer.item(item));
}
