//! The first-order kill matrix, and the FOMs that HOMs are built from.

use crate::rows::{Rows, overlap};
use crate::{
    Error, FomId, Hom, Observer, Request, SiteId, Target, TargetError, TestSet, TestWord, Tests,
    VariableId, Want,
};
use rayon::prelude::*;
use std::ops::Range;

/// What the suite does to a FOM alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Some test kills it. It is in the pool.
    Killed,
    /// It is equivalent alone by construction. It is in the pool.
    Latent,
    /// No test kills it. It is left out: a HOM built on it would survive for a trivial reason.
    Survived,
}

/// What is looked up for each FOM of each proposal, kept together.
#[derive(Clone, Copy, Debug)]
struct Entry {
    /// A bit for each site, modulo 64: most pairs are seen to be compatible by this alone.
    site_bits: u64,
    /// Where its kill set lies in its block's words.
    kills: (u32, u32),
    status: Status,
}

/// The FOMs that one thread ran together. Each block keeps its own lists, so none is copied.
#[derive(Debug, Default)]
struct Block {
    words: Vec<TestWord>,
    sites: Rows<SiteId>,
    variables: Rows<VariableId>,
}

/// Every FOM's kill set, sites and variables; and the pool, which is the killed and latent FOMs.
#[derive(Debug)]
pub struct Pool {
    entries: Vec<Entry>,
    blocks: Vec<Block>,
    block_bits: u32,
    members: Vec<FomId>,
    pub(crate) first_order: crate::strategy::exact::SharedFirstOrder,
}

impl Pool {
    /// Runs every test on every FOM.
    pub fn build(target: &dyn Target, observer: &dyn Observer) -> Result<Self, Error> {
        let (count, size) = (target.fom_count(), target.grain().next_power_of_two());
        let parts: Vec<(Block, Vec<Entry>)> = (0..count.div_ceil(size))
            .into_par_iter()
            .with_max_len(1)
            .map(|block| {
                if observer.is_cancelled() {
                    return Err(Error::Interrupted);
                }
                let part = run_block(target, block * size..count.min((block + 1) * size))?;
                observer.advance(part.1.len() as u64, 0);
                Ok(part)
            })
            .collect::<Result<_, _>>()?;
        let (blocks, entries): (Vec<Block>, Vec<Vec<Entry>>) = parts.into_iter().unzip();
        let entries = entries.concat();
        let members = FomId::all(count)
            .filter(|fom| entries[fom.index()].status != Status::Survived)
            .collect();
        Ok(Self {
            entries,
            blocks,
            block_bits: size.ilog2(),
            members,
            first_order: Default::default(),
        })
    }

    /// Drops what searches have worked out from the footprints of single FOMs.
    pub fn forget(&mut self) {
        self.first_order = Default::default();
    }

    /// The killed and latent FOMs, in ascending order.
    pub fn members(&self) -> &[FomId] {
        &self.members
    }

    /// The number of FOMs, in the pool or not.
    pub fn fom_count(&self) -> usize {
        self.entries.len()
    }

    /// The number of FOMs with a status.
    pub fn count(&self, status: Status) -> usize {
        self.entries
            .iter()
            .filter(|entry| entry.status == status)
            .count()
    }

    /// How many of these FOMs are latent.
    pub fn latent_in(&self, foms: &[FomId]) -> usize {
        foms.iter()
            .filter(|&&fom| self.status(fom) == Status::Latent)
            .count()
    }

    /// What the suite does to a FOM.
    #[inline]
    pub fn status(&self, fom: FomId) -> Status {
        self.entries[fom.index()].status
    }

    #[inline]
    fn place(&self, fom: FomId) -> (&Block, usize) {
        (
            &self.blocks[fom.index() >> self.block_bits],
            fom.index() & ((1 << self.block_bits) - 1),
        )
    }

    /// The tests that kill a FOM.
    #[inline]
    pub fn kills(&self, fom: FomId) -> Tests<'_> {
        let (start, end) = self.entries[fom.index()].kills;
        Tests(&self.place(fom).0.words[start as usize..end as usize])
    }

    /// Fills `tests` with those that kill every one of these FOMs.
    pub fn common_killers(&self, foms: &[FomId], tests: &mut TestSet) {
        tests.clear();
        if let Some((&first, rest)) = foms.split_first() {
            tests.union_with(self.kills(first));
            rest.iter()
                .for_each(|&fom| tests.intersect_with(self.kills(fom)));
        }
    }

    /// Reads what is known of these FOMs in one go, so that their cache misses overlap.
    pub(crate) fn fetch(&self, foms: &[FomId]) {
        let ends = |tests: Tests<'_>| {
            tests
                .0
                .first()
                .zip(tests.0.last())
                .map_or(0, |(first, last)| first.to_bytes()[0] ^ last.to_bytes()[0])
        };
        std::hint::black_box(foms.iter().fold(0, |sum, &fom| sum ^ ends(self.kills(fom))));
    }

    /// The sites that a FOM occupies, in ascending order.
    pub fn sites(&self, fom: FomId) -> &[SiteId] {
        let (block, row) = self.place(fom);
        block.sites.row(row)
    }

    /// The variables that a FOM touches, in ascending order.
    pub fn variables(&self, fom: FomId) -> &[VariableId] {
        let (block, row) = self.place(fom);
        block.variables.row(row)
    }

    /// Whether two FOMs touch a common variable.
    pub fn share_a_variable(&self, a: FomId, b: FomId) -> bool {
        overlap(self.variables(a), self.variables(b))
    }

    /// Whether two FOMs share no site. No FOM is compatible with itself.
    #[inline]
    pub fn compatible(&self, a: FomId, b: FomId) -> bool {
        self.entries[a.index()].site_bits & self.entries[b.index()].site_bits == 0
            || !overlap(self.sites(a), self.sites(b))
    }

    /// Whether a FOM is compatible with each of these.
    #[inline]
    pub fn fits(&self, fom: FomId, others: &[FomId]) -> bool {
        others.iter().all(|&other| self.compatible(fom, other))
    }

    /// Whether these are two or more compatible members of the pool, at least one of them killed.
    #[inline]
    pub fn admits(&self, foms: &[FomId]) -> bool {
        let (mut taken, mut killed) = (0, false);
        for (at, &fom) in foms.iter().enumerate() {
            let Some(entry) = self.entries.get(fom.index()) else {
                return false;
            };
            if entry.status == Status::Survived
                || (taken & entry.site_bits != 0 && !self.fits(fom, &foms[..at]))
            {
                return false;
            }
            taken |= entry.site_bits;
            killed |= entry.status == Status::Killed;
        }
        killed && foms.len() >= 2
    }
}

fn run_block(target: &dyn Target, foms: Range<usize>) -> Result<(Block, Vec<Entry>), TargetError> {
    let mutants: Vec<Hom> = foms.map(|fom| Hom::from([FomId::at(fom)])).collect();
    let (mut block, mut entries) = (Block::default(), Vec::<Entry>::with_capacity(mutants.len()));
    target.run(Request::new(&mutants, Want::Kills), &mut |outcome| {
        let fom = mutants[entries.len()][0];
        let start = block.words.len();
        outcome.kills.pack_into(&mut block.words);
        let mut kills = (start as u32, block.words.len() as u32);
        // Neighbouring FOMs often have the same killers.
        if let Some(last) = entries.last()
            && block.words[last.kills.0 as usize..last.kills.1 as usize] == block.words[start..]
        {
            block.words.truncate(start);
            kills = last.kills;
        }
        let status = match (outcome.kills.is_empty(), target.is_latent(fom)) {
            (false, _) => Status::Killed,
            (true, true) => Status::Latent,
            (true, false) => Status::Survived,
        };
        let sites = ascending(target.sites(fom));
        let site_bits = sites.iter().fold(0, |bits, site| bits | 1 << (site.0 % 64));
        block.sites.push(sites);
        block.variables.push(ascending(target.variables(fom)));
        entries.push(Entry {
            site_bits,
            kills,
            status,
        });
    })?;
    if entries.len() != mutants.len() || entries.iter().any(|entry| entry.site_bits == 0) {
        return Err("a target must report one outcome and at least one site for each FOM".into());
    }
    block.words.shrink_to_fit();
    Ok((block, entries))
}

pub(crate) fn ascending<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}
