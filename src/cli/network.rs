//! The `--network` flag.

use std::path::PathBuf;

use anyhow::Result;

use crate::eval::Weights;
use crate::native::load_weights;

#[derive(clap::Args, Debug)]
pub(super) struct NetworkChoice {
    /// A network file, or `none` for the pattern evaluation [default: the built-in network]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
}

impl NetworkChoice {
    /// None for the built-in network.
    pub(super) fn weights(&self) -> Result<Option<Weights>> {
        Ok(match &self.network {
            None => None,
            Some(path) if path.as_os_str() == "none" => Some(Weights::Patterns),
            Some(path) => Some(load_weights(path)?),
        })
    }
}
