//! One of N disjoint parts of a job, for spreading it over machines.

use std::fmt;
use std::str::FromStr;

const MAX_SHARDS: u64 = 100_000;

/// Part `I/N`, counted from 1. The default is the whole job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    /// Whether the job's item with this index, counted from 0, belongs to this part.
    pub(crate) fn owns(self, index: u64) -> bool {
        index % self.count == self.number - 1
    }

    pub(crate) fn count(self) -> u64 {
        self.count
    }

    /// `2-of-8`, for the names of files.
    pub(crate) fn label(self) -> String {
        format!("{}-of-{}", self.number, self.count)
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { number: 1, count: 1 }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.split_once('/')
            .and_then(|(number, count)| Some(Self { number: number.parse().ok()?, count: count.parse().ok()? }))
            .filter(|shard| (1..=shard.count).contains(&shard.number) && shard.count <= MAX_SHARDS)
            .ok_or_else(|| format!("write a shard as I/N, with I from 1 to N and N at most {MAX_SHARDS}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_has_exactly_one_owner() {
        let shards = ["1/3", "2/3", "3/3"].map(|text| text.parse::<Shard>().unwrap());
        for index in 0..20 {
            assert_eq!(shards.iter().filter(|shard| shard.owns(index)).count(), 1);
        }
    }

    #[test]
    fn impossible_shards_are_refused() {
        for text in ["0/3", "4/3", "1/0", "1", "a/b", "1/100001"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
