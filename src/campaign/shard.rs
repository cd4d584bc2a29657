//! One part of a campaign, for one machine of a cluster.

use std::fmt;
use std::str::FromStr;

/// Part `K` of `N`. The work is dealt out in turn, so each part gets some of every strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    /// K, from 1.
    pub number: usize,
    /// N.
    pub count: usize,
}

impl Shard {
    /// The folder in which each shard that was started leaves a file named `K-of-N`.
    pub(super) const FOLDER: &str = "shards";

    /// The shard, of `count`, that does the unit at this position of the plan.
    pub fn of(position: usize, count: usize) -> Self {
        Self {
            number: position % count + 1,
            count,
        }
    }

    pub(super) fn file_name(self) -> String {
        format!("{}-of-{}", self.number, self.count)
    }

    pub(super) fn from_file_name(name: &str) -> Option<Self> {
        name.replace("-of-", "/").parse().ok()
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let numbers = typed.split_once('/').and_then(|(number, count)| {
            Some((number.trim().parse().ok()?, count.trim().parse().ok()?))
        });
        match numbers {
            Some((number, count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err("write K/N, with K from 1 to N"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.number, self.count)
    }
}
