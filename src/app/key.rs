//! Unguessable keys: the host's, a guest's seat, and a place to watch from.

use std::fmt;

use rand::{CryptoRng, Rng};
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Key(String);

impl Key {
    /// 128 bits.
    pub(super) fn random(random: &mut impl CryptoRng) -> Self {
        Self(format!("{:032x}", random.random::<u128>()))
    }

    /// Takes as long for a near miss as for a wild one.
    pub(crate) fn opens(&self, offered: &str) -> bool {
        self.0.as_bytes().ct_eq(offered.as_bytes()).into()
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn only_the_whole_key_opens() {
        let random = &mut rand_chacha::ChaCha20Rng::seed_from_u64(1);
        let key = Key::random(random);
        let text = key.to_string();
        assert!(key.opens(&text));
        for wrong in ["", &text[..31], &format!("{text}0"), &Key::random(random).to_string()] {
            assert!(!key.opens(wrong), "{wrong}");
        }
    }
}
