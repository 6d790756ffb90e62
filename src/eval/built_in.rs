//! The networks that ship inside the program.

use std::sync::{Arc, OnceLock};

use super::network_file::NetworkFile;
use super::{Network, Weights};
use crate::game::Rule;

#[cfg(not(all(feature = "static-board", target_family = "wasm")))]
static FILES: [&[u8]; 4] = [
    include_bytes!("../../networks/freestyle.net"),
    include_bytes!("../../networks/standard.net"),
    include_bytes!("../../networks/renju.net"),
    include_bytes!("../../networks/caro.net"),
];

/// The static board fetches only the network that it needs, and hands it to the engine.
#[cfg(all(feature = "static-board", target_family = "wasm"))]
static FILES: [&[u8]; 4] = [&[]; 4];

/// The stem of the rule's file in `networks/`.
#[cfg(target_family = "wasm")]
pub(crate) fn network_name(rule: Rule) -> &'static str {
    ["freestyle", "standard", "renju", "caro"][file_index(rule)]
}

fn file_index(rule: Rule) -> usize {
    match rule {
        Rule::Freestyle => 0,
        Rule::Standard => 1,
        Rule::Renju => 2,
        Rule::Caro | Rule::CaroOverline => 3,
    }
}

impl NetworkFile {
    pub(crate) fn built_in(rule: Rule) -> Self {
        Self::from_bytes(FILES[file_index(rule)]).expect("a test reads every built-in network")
    }
}

impl Weights {
    /// The rule's network, laid out on first use.
    pub(crate) fn built_in(rule: Rule) -> Self {
        static NETWORKS: [OnceLock<Arc<Network>>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
        let lay_out = || Network::from_bytes(FILES[file_index(rule)]).expect("a test reads every built-in network");
        Self::Network(NETWORKS[file_index(rule)].get_or_init(|| Arc::new(lay_out())).clone())
    }
}
