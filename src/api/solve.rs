//! Forced wins, found and checked.

use std::time::Duration;

use super::{Error, Record};
use crate::game::Position;
use crate::native::SYSTEM_CLOCK;
use crate::proof::{self, Budget, Kind, Proof, Solver, Verdict};
use crate::stop::Stop;

/// What [`solve`] looks for, and what it may spend. The default is a win by threats (VCT), with no limit but 256 MB.
#[derive(Clone, Copy, Debug)]
pub struct SolveOptions {
    kind: Kind,
    budget: Budget,
    table_bytes: usize,
    wants_proof: bool,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self { kind: Kind::Vct, budget: Budget::default(), table_bytes: 256 << 20, wants_proof: false }
    }
}

impl SolveOptions {
    /// Looks for a win by fours alone (VCF).
    #[must_use]
    pub fn fours_only(self) -> Self {
        Self { kind: Kind::Vcf, ..self }
    }

    /// Gives up after this time.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { budget: Budget { time: Some(time), ..self.budget }, ..self }
    }

    /// Gives up after about this many nodes, which makes the result repeat.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { budget: Budget { nodes: Some(nodes), ..self.budget }, ..self }
    }

    /// Caps the solver's tables.
    #[must_use]
    pub fn table_bytes(self, bytes: usize) -> Self {
        Self { table_bytes: bytes, ..self }
    }

    /// Also builds a win's proof, after the search and outside its limits.
    #[must_use]
    pub fn with_proof(self) -> Self {
        Self { wants_proof: true, ..self }
    }
}

/// What [`solve`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// Whether there is a win, and its main line.
    pub verdict: Verdict,
    /// Positions entered.
    pub nodes: u64,
    /// Time that the search took.
    pub elapsed: Duration,
    /// The win's whole tree, if it was asked for.
    pub proof: Option<Record>,
}

/// Looks for a forced win for the side to move, on the calling thread.
///
/// ```
/// use fivefold::{Position, Record, Rule, Size, SolveOptions, Stop, Verdict, solve, verify};
///
/// let position = Position::from_moves(Size::default(), Rule::Renju, "h8 a1 i8 a3 j8 a5")?;
/// let solution = solve(&position, &SolveOptions::default().nodes(100_000).with_proof(), &Stop::new())?;
/// assert!(matches!(solution.verdict, Verdict::Win(_)));
/// verify(&solution.proof.unwrap())?;
/// assert!(verify(&Record::from(&position)).is_err());
/// # Ok::<(), fivefold::Error>(())
/// ```
pub fn solve(position: &Position, options: &SolveOptions, stop: &Stop) -> Result<Solution, Error> {
    let mut solver = Solver::new(options.table_bytes, SYSTEM_CLOCK).with_proofs(options.wants_proof);
    let found = solver.solve(position, options.kind, &options.budget, stop).map_err(Error::proof)?;
    let proof = found.proof.transpose().map_err(Error::proof)?.map(|proof| Record(proof.to_record()));
    Ok(Solution { verdict: found.verdict, nodes: found.nodes, elapsed: found.elapsed, proof })
}

/// Checks a proof against every legal defence, with the referee alone. The error names the first hole.
pub fn verify(proof: &Record) -> Result<(), Error> {
    let proof = Proof::from_record(&proof.0).map_err(Error::proof)?;
    proof::verify(&proof).map(drop).map_err(Error::proof)
}
