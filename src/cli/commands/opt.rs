//! `llwright opt`

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use llwright::diagnostic::Diagnostic;
use llwright::diff::text_hunks;
use llwright::passes::{Pipeline, Registry, Report};

use crate::cli::failure::{Failure, Result};
use crate::cli::messages;
use crate::cli::output::{self, ModuleOutput};
use crate::cli::session::{Checks, Session, leak};

/// Verify a module, run passes on it, verify it again and write it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  llwright opt -p promote-pointer-kernargs-to-global,infer-address-spaces kernel.ll -o out.ll
  llwright opt -p 'internalize<keep=main>,globaldce' --diff --stats program.ll
  clang -S -emit-llvm -g -o - program.c | llwright opt -S -passes=strip-debug

`llwright passes` lists the passes.")]
pub struct Arguments {
    /// The module [default: standard input]
    #[arg(value_name = "FILE")]
    input: Option<PathBuf>,
    /// The passes to run, as `name<key=value;flag>,name`
    #[arg(short, long, value_name = "PIPELINE")]
    passes: Vec<String>,
    #[command(flatten)]
    output: ModuleOutput,
    /// Write the result over the input
    #[arg(short, long, requires = "input", conflicts_with = "output")]
    in_place: bool,
    /// Show what the passes change as a unified diff, instead of writing the result
    #[arg(long, conflicts_with_all = ["output", "in_place", "emit"])]
    diff: bool,
    /// Count what each pass did, on standard error
    #[arg(long)]
    stats: bool,
    /// Time each pass, on standard error
    #[arg(long)]
    time_passes: bool,
    #[command(flatten)]
    checks: Checks,
}

pub fn run(arguments: Arguments, session: &Session) -> Result {
    let pipeline = Pipeline::parse(&arguments.passes.join(","), &Registry::builtin())
        .map_err(Failure::usage)?;
    if arguments.input.is_none() && io::stdin().is_terminal() {
        return Err(Failure::usage(
            Diagnostic::error("no input").help("name a file, or pipe one in"),
        ));
    }
    let input = arguments.input.as_deref().unwrap_or(Path::new("-"));
    if arguments.in_place {
        output::check_replaceable(input).map_err(Failure::usage)?;
    }

    let start = Instant::now();
    let mut module = session.read(input, arguments.checks)?;
    let reading = start.elapsed();
    let before = arguments.diff.then(|| output::text_of(&module));
    let reports = pipeline.run(&mut module).map_err(|refusal| session.refuse(refusal))?;
    session.report(&reports.iter().flat_map(Report::warnings).cloned().collect());

    let start = Instant::now();
    let checks = if pipeline.is_empty() { Checks::NONE } else { arguments.checks };
    if let Some(before) = before {
        let module = leak(module);
        session.verify_result(module, checks)?;
        let after = output::text_of(module);
        output::print_diff(|out| write_diff(out, input, &before, &after))?;
    } else {
        let output = &arguments.output;
        let destination =
            if arguments.in_place { output.in_place(input, &module) } else { output.destination() };
        session.write(module, destination, checks)?;
    }

    if arguments.stats {
        messages::say(&statistics(&reports));
    }
    if arguments.time_passes {
        messages::say(&timings(reading, &reports, start.elapsed()));
    }
    Ok(())
}

fn write_diff(out: &mut dyn Write, path: &Path, before: &[u8], after: &[u8]) -> io::Result<()> {
    let hunks = text_hunks(before, after);
    if !hunks.is_empty() {
        writeln!(out, "--- {0}\n+++ {0}", path.display())?;
    }
    out.write_all(&hunks)
}

fn statistics(reports: &[Report]) -> String {
    let mut text = String::new();
    for report in reports {
        let mut counts: Vec<_> = report.counts().filter(|&(_, amount)| amount > 0).collect();
        if counts.is_empty() {
            counts.push(("nothing to count", 0));
        }
        for (what, amount) in counts {
            text += &format!("{amount:>8} {}: {what}\n", report.pass());
        }
    }
    text
}

fn timings(reading: Duration, reports: &[Report], writing: Duration) -> String {
    let mut steps = vec![("(read and verify)", reading)];
    steps.extend(reports.iter().map(|report| (report.pass(), report.elapsed())));
    steps.push(("(verify and write)", writing));
    steps.push(("(total)", steps.iter().map(|&(_, time)| time).sum()));
    steps
        .iter()
        .map(|(step, time)| format!("{:>8.1} ms {step}\n", time.as_secs_f64() * 1e3))
        .collect()
}
