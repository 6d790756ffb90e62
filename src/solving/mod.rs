//! The solver as a batch job: puzzles from a file, solved on all cores, and their proofs into files.

mod batch;
mod proof_files;
mod row;

pub(crate) use batch::Batch;
pub(crate) use proof_files::{ProofFiles, ProofTarget};
pub(crate) use row::SolutionRow;
