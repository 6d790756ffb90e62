//! `fivefold verify`: checks proofs with the plain referee.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};

use super::sources::RecordArguments;
use crate::proof::{self, Proof};
use crate::record::Record;

/// Enough to keep every core busy, and few enough that results appear as the work goes on.
const FILES_AT_ONCE: usize = 64;

#[derive(Args)]
pub(super) struct Arguments {
    /// SGF proofs, as `fivefold solve --proof` writes them, or `-` for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    record: RecordArguments,
}

/// What to print of one proof; `Err` if it does not hold.
type Finding = Result<String, String>;

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let mut out = io::stdout().lock();
    let (mut count, mut failed) = (0, 0);
    for files in arguments.files.chunks(FILES_AT_ONCE) {
        let findings: Vec<Finding> = files.par_iter().flat_map(|file| check_file(file, arguments.record)).collect();
        for finding in findings {
            count += 1;
            failed += usize::from(finding.is_err());
            // A reader that has gone must not turn the exit status of a failed check into success.
            match writeln!(out, "{}", finding.unwrap_or_else(|failure| failure)) {
                Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
                _ => {}
            }
        }
    }
    match (failed, count) {
        (0, _) => Ok(()),
        (_, 1) => bail!("the proof was not accepted"),
        _ => bail!("{failed} of {count} proofs were not accepted"),
    }
}

fn check_file(file: &Path, arguments: RecordArguments) -> Vec<Finding> {
    let records = match arguments.read(file) {
        Ok(records) => records,
        Err(error) => return vec![Err(format!("unreadable: {error:#}"))],
    };
    let numbered: Vec<(usize, &Record)> = (1..).zip(&records).collect();
    let check_game = |&(number, record): &(usize, &Record)| {
        let name = match (records.len(), record.property(Record::ROOT, "GN")) {
            (1, _) => file.display().to_string(),
            (_, Some(game)) => format!("{}, game {number} ({})", file.display(), game.escape_debug()),
            (_, None) => format!("{}, game {number}", file.display()),
        };
        check(record).map(|claim| format!("valid: {name}: {claim}")).map_err(|hole| format!("invalid: {name}: {hole}"))
    };
    numbered.par_iter().map(check_game).collect()
}

fn check(record: &Record) -> Result<String> {
    let proof = Proof::from_record(record)?;
    let checked = proof::verify(&proof)?;
    let (winner, rule) = (proof.position.to_move(), proof.position.rule());
    let first = proof.first.point.name(proof.position.size());
    Ok(format!(
        "{winner} wins with {first} under {rule} ({} defences listed, {} more met by a default)",
        checked.listed, checked.replayed
    ))
}
