//! The few finds that a summary shows. Finds repeat, so they are grouped by their sites.

use crate::run::HomRecord;
use crate::subject::Verdict;
use homhunt_search::{Hom, Pool, SiteId};
use rustc_hash::FxHashMap;

/// The finds on one set of sites.
pub struct Group {
    /// The one that is best to show.
    pub hom: Hom,
    /// Its id.
    pub id: String,
    /// How many there are.
    pub finds: u64,
    rank: Rank,
}

/// Killable before undecided before equivalent; then minimal, small and with a short witness.
type Rank = (u8, bool, usize, usize);

/// Finds by their sites.
pub struct Examples<'a> {
    pool: &'a Pool,
    groups: FxHashMap<Vec<SiteId>, Group>,
}

impl<'a> Examples<'a> {
    pub fn new(pool: &'a Pool) -> Self {
        Self {
            pool,
            groups: FxHashMap::default(),
        }
    }

    pub fn add(&mut self, hom: &Hom, record: &HomRecord) {
        let mut sites: Vec<SiteId> = hom
            .iter()
            .flat_map(|&fom| self.pool.sites(fom))
            .copied()
            .collect();
        sites.sort_unstable();
        let (class, steps) = match &record.verdict {
            Verdict::Killable { witness, .. } => (0, witness.len()),
            Verdict::Undecided => (1, 0),
            Verdict::Equivalent { .. } => (2, 0),
        };
        let rank = (class, !record.minimal, sites.len(), steps);
        let best = |finds| Group {
            hom: hom.clone(),
            id: record.id.clone(),
            finds,
            rank,
        };
        let group = self.groups.entry(sites).or_insert_with(|| best(0));
        if rank < group.rank {
            *group = best(group.finds);
        }
        group.finds += 1;
    }

    /// The groups, best first.
    pub fn into_groups(self) -> Vec<Group> {
        let mut groups: Vec<Group> = self.groups.into_values().collect();
        groups.sort_unstable_by(|a, b| (a.rank, &a.hom).cmp(&(b.rank, &b.hom)));
        groups
    }
}
