//! Scoring a suite against FOMs, a block at a time, so that the kill matrix is never held.

use crate::progress::search_error;
use crate::run::FomStatus;
use crate::subject::Subject;
use anyhow::Result;
use homhunt_search::{Error, FomId, Hom, Observer, Request, TestWord, Tests, Want};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// What a suite does to some FOMs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// The number of FOMs.
    pub foms: u64,
    /// Those that some test kills.
    pub killed: u64,
    /// Those that none kills, and that are not proven equivalent.
    pub survived: u64,
    /// Those that no test could kill.
    pub equivalent: u64,
    /// Those with the same killers as an earlier killed one.
    pub redundant: u64,
    /// The fault detection ratio, killed / foms; none without FOMs.
    pub fdr: Option<f64>,
    /// killed / (foms − equivalent); none where that is 0 / 0.
    pub mutation_score: Option<f64>,
}

/// A tally of all FOMs, and one for each of the subject's operators.
#[derive(Clone, Debug)]
pub struct Tallies {
    /// All FOMs.
    pub total: Tally,
    /// In the order of the overview's operators.
    pub by_operator: Vec<Tally>,
}

/// Consecutive FOMs that one thread ran.
#[derive(Default)]
pub struct Block {
    rows: Vec<(FomId, FomStatus, Range<usize>)>,
    words: Vec<TestWord>,
    by_operator: Vec<Tally>,
    /// For each killed FOM, 96 bits of a hash of its killers above its id.
    kill_sets: Vec<u128>,
}

impl Block {
    /// Each FOM with its status and its killers.
    pub fn rows(&self) -> impl Iterator<Item = (FomId, FomStatus, Tests<'_>)> {
        self.rows.iter().map(|(fom, status, words)| {
            (*fom, *status, Tests::from_words(&self.words[words.clone()]))
        })
    }
}

/// Runs every test on every FOM. `each` sees the results in order, some blocks at a time.
pub fn tally(
    subject: &dyn Subject,
    observer: &dyn Observer,
    mut each: impl FnMut(&[Block]) -> Result<()>,
) -> Result<Tallies> {
    let (count, grain) = (subject.fom_count(), subject.target().grain().max(1));
    let mut by_operator = vec![Tally::default(); subject.overview().operators.len()];
    // Only the pages that come to be used take memory, and the list is never copied to grow.
    let mut kill_sets: Vec<u128> = Vec::with_capacity(count);
    let mut compact_at = 1 << 20;
    for start in (0..count).step_by(grain * 256) {
        let firsts: Vec<usize> = (start..count.min(start + grain * 256))
            .step_by(grain)
            .collect();
        let run = |first: usize| {
            if observer.is_cancelled() {
                return Err(search_error(Error::Interrupted));
            }
            let block = run_block(subject, first..count.min(first + grain))?;
            observer.advance(block.rows.len() as u64, 0);
            Ok(block)
        };
        let blocks: Vec<Block> = firsts
            .into_par_iter()
            .with_max_len(1)
            .map(run)
            .collect::<Result<_>>()?;
        for block in &blocks {
            by_operator
                .iter_mut()
                .zip(&block.by_operator)
                .for_each(|(tally, more)| tally.add(more));
            kill_sets.extend(&block.kill_sets);
        }
        if kill_sets.len() > compact_at {
            keep_earliest(&mut kill_sets);
            compact_at = compact_at.max(kill_sets.len() * 2);
        }
        each(&blocks)?;
    }
    keep_earliest(&mut kill_sets);
    by_operator
        .iter_mut()
        .for_each(|tally| tally.redundant = tally.killed);
    for entry in kill_sets {
        by_operator[operator_of(subject, FomId(entry as u32))].redundant -= 1;
    }
    let mut total = Tally::default();
    by_operator.iter().for_each(|tally| total.add(tally));
    by_operator
        .iter_mut()
        .chain([&mut total])
        .for_each(Tally::work_out_ratios);
    Ok(Tallies { total, by_operator })
}

fn run_block(subject: &dyn Subject, foms: Range<usize>) -> Result<Block> {
    let mutants: Vec<Hom> = foms.map(|fom| Hom::from([FomId::at(fom)])).collect();
    let mut block = Block {
        by_operator: vec![Tally::default(); subject.overview().operators.len()],
        ..Block::default()
    };
    let (mut ranges, mut bytes) = (Vec::with_capacity(mutants.len()), Vec::new());
    let ran = subject
        .target()
        .run(Request::new(&mutants, Want::Kills), &mut |outcome| {
            let start = block.words.len();
            outcome.kills.pack_into(&mut block.words);
            ranges.push(start..block.words.len());
        });
    ran.map_err(|fault| search_error(fault.into()))?;
    for (mutant, range) in mutants.iter().zip(ranges) {
        let (fom, words) = (mutant[0], &block.words[range.clone()]);
        let status = FomStatus::of(subject, fom, Tests::from_words(words))?;
        let tally = &mut block.by_operator[operator_of(subject, fom)];
        tally.foms += 1;
        *match status {
            FomStatus::Killed => &mut tally.killed,
            FomStatus::Survived => &mut tally.survived,
            FomStatus::Equivalent => &mut tally.equivalent,
        } += 1;
        if status == FomStatus::Killed {
            bytes.clear();
            words
                .iter()
                .for_each(|word| bytes.extend_from_slice(&word.to_bytes()));
            block
                .kill_sets
                .push(xxhash_rust::xxh3::xxh3_128(&bytes) << 32 | u128::from(fom.0));
        }
        block.rows.push((fom, status, range));
    }
    block.kill_sets.sort_unstable();
    block.kill_sets.dedup_by_key(|entry| *entry >> 32);
    Ok(block)
}

fn operator_of(subject: &dyn Subject, fom: FomId) -> usize {
    let name = subject.operator(fom);
    subject
        .overview()
        .operators
        .iter()
        .position(|known| *known == name)
        .expect("an overview lists the operator of every FOM")
}

/// Keeps the earliest FOM of each kill set.
fn keep_earliest(kill_sets: &mut Vec<u128>) {
    kill_sets.par_sort_unstable();
    kill_sets.dedup_by_key(|entry| *entry >> 32);
}

impl Tally {
    fn add(&mut self, more: &Self) {
        self.foms += more.foms;
        self.killed += more.killed;
        self.survived += more.survived;
        self.equivalent += more.equivalent;
        self.redundant += more.redundant;
    }

    fn work_out_ratios(&mut self) {
        let share = |whole: u64| (whole > 0).then(|| self.killed as f64 / whole as f64);
        (self.fdr, self.mutation_score) = (share(self.foms), share(self.foms - self.equivalent));
    }
}
