//! `fivefold solve`: forced wins, for one position or a file of puzzles.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum, value_parser};
use serde_json::Value;

use super::position::PositionArguments;
use super::remark::remark;
use crate::input;
use crate::proof::{self, Budget, Kind, Puzzle, Verdict};
use crate::solving::{Batch, ProofFiles, ProofTarget, SolutionRow};
use crate::system::usable_cores;

const DEFAULT_MILLIS: u64 = 10_000;

#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    position: PositionArguments,
    /// Puzzles, one JSON object a line, in place of a position; `-` for standard input
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["position", "black", "white", "to_move", "game", "after", "rule", "size"])]
    file: Option<PathBuf>,
    /// The kind of win to look for [default: the puzzle's, or vct]
    #[arg(long, ignore_case = true)]
    kind: Option<KindArgument>,
    /// Time for each position [default: 10000; none with --nodes]
    #[arg(long, value_name = "T")]
    time_ms: Option<u64>,
    /// Nodes for each position, which makes the result repeat
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Puzzles solved at once [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The most memory for the search's tables, over all threads
    #[arg(long, value_name = "MB", default_value_t = 1024, value_parser = value_parser!(u64).range(1..=1 << 24))]
    memory_mb: u64,
    /// Write the proof of each win to this SGF file, for `fivefold verify`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Write each proof to an SGF file of its own in this folder
    #[arg(long, value_name = "DIR", conflicts_with = "proof")]
    proof_dir: Option<PathBuf>,
    /// Print one JSON object a position
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum KindArgument {
    /// By fours alone
    Vcf,
    /// By fours, and moves that threaten a win by fours
    Vct,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let puzzles = arguments.puzzles()?;
    let mut proofs = arguments.proof_files()?;
    let mut out = io::stdout().lock();
    let (mut done, mut wins, mut unknown, mut failed) = (0, 0, 0, 0);
    let batch = arguments.batch();
    batch.run(&puzzles, |puzzle, solution| -> Result<()> {
        done += 1;
        let solution = solution?;
        let row = SolutionRow::new(puzzle, &solution);
        match writeln!(out, "{}", if arguments.json { serde_json::to_string(&row)? } else { row.text(puzzle) }) {
            // The proofs are still wanted when the reader has gone.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && batch.wants_proofs => {}
            written => written?,
        }
        wins += usize::from(matches!(solution.verdict, Verdict::Win(_)));
        unknown += usize::from(solution.verdict == Verdict::Unknown);
        match solution.proof.zip(proofs.as_mut()) {
            Some((Ok(proof), files)) => files.add(done, &puzzle.id, &proof)?,
            Some((Err(error), _)) => {
                remark(format_args!("error: position {done}: {error}"));
                failed += 1;
            }
            None => {}
        }
        Ok(())
    })?;
    if arguments.file.is_some() {
        remark(format_args!("{done} puzzles: {wins} win, {} none, {unknown} unknown", done - wins - unknown));
    }
    if let Some(path) = proofs.as_ref().map_or(Ok(None), ProofFiles::finish)? {
        remark(format_args!("note: no proof, so {} is not written", path.display()));
    }
    if failed > 0 {
        bail!("{failed} of {wins} proofs could not be written");
    }
    Ok(())
}

impl Arguments {
    fn puzzles(&self) -> Result<Vec<Puzzle>> {
        let mut puzzles = match &self.file {
            Some(path) => {
                let name = || path.display().to_string();
                proof::parse_puzzles(&input::load(path).with_context(name)?).with_context(name)?
            }
            None if self.position.is_given() => {
                vec![Puzzle { id: Value::Null, kind: Kind::Vct, position: self.position.position()? }]
            }
            None => bail!("give a position, a record or --file"),
        };
        for puzzle in &mut puzzles {
            puzzle.kind = match self.kind {
                Some(KindArgument::Vcf) => Kind::Vcf,
                Some(KindArgument::Vct) => Kind::Vct,
                None => puzzle.kind,
            };
        }
        Ok(puzzles)
    }

    fn proof_files(&self) -> Result<Option<ProofFiles>> {
        let target = self.proof.clone().map(ProofTarget::File).or(self.proof_dir.clone().map(ProofTarget::Folder));
        target.map(|target| ProofFiles::new(target, self.file.iter().chain(self.position.sources()))).transpose()
    }

    fn batch(&self) -> Batch {
        let millis = self.time_ms.or(self.nodes.is_none().then_some(DEFAULT_MILLIS));
        Batch {
            threads: self.threads.map_or_else(usable_cores, usize::from),
            bytes: (self.memory_mb << 20).try_into().unwrap_or(usize::MAX),
            budget: Budget { time: millis.map(Duration::from_millis), nodes: self.nodes },
            wants_proofs: self.proof.is_some() || self.proof_dir.is_some(),
        }
    }
}
