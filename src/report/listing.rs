//! The list of mutants on a page, packed for `page.js`: each text once, and numbers for the rest.

use super::Find;
use super::foms;
use crate::campaign::VerdictName;
use crate::document::Document;
use crate::run::Run;
use crate::subject::Verdict;
use crate::text::{count, printable_lines};
use anyhow::Result;
use homhunt_search::{Decomposition, FomId, Hom};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

#[derive(Default)]
pub struct Listing {
    limit: usize,
    /// Whether a mutant was turned away.
    overflowed: bool,
    listed: FxHashSet<Hom>,
    word_numbers: FxHashMap<String, usize>,
    fom_numbers: FxHashMap<FomId, usize>,
    packed: Packed,
}

#[derive(Default, Serialize)]
struct Packed {
    words: Vec<String>,
    /// Id, operator, location, original and replacement.
    foms: Vec<[usize; 5]>,
    mutants: Vec<Entry>,
}

/// Id, FOMs, class and verdict. Last come the expected and actual results, and a witness's steps.
#[derive(Serialize)]
struct Entry(String, Vec<usize>, usize, usize, Vec<usize>);

impl Listing {
    pub fn new(limit: usize) -> Self {
        Self {
            limit,
            ..Self::default()
        }
    }

    /// Lists a find, unless it is listed or the list is full. A trial's finds have no evidence.
    pub fn add_find(&mut self, id: &str, find: &Find, evidence: Option<&Verdict>) {
        let class = match find.decomposition {
            Decomposition::Minimal => "minimal",
            Decomposition::Partial => "partially decomposable",
            Decomposition::Full => "fully decomposable",
        };
        let verdict = match find.verdict {
            VerdictName::Killable => "killable",
            VerdictName::Equivalent => "equivalent",
            VerdictName::Undecided => "undecided",
        };
        let evidence = match evidence {
            Some(Verdict::Killable {
                witness,
                expected,
                actual,
            }) => [expected, actual].into_iter().chain(witness).collect(),
            _ => Vec::new(),
        };
        self.add(id, &find.foms, [class, verdict], &evidence);
    }

    pub fn add_survivor(&mut self, id: &str, fom: FomId) {
        self.add(id, &Hom::from([fom]), ["first-order", "survived"], &[]);
    }

    fn add(&mut self, id: &str, foms: &Hom, labels: [&str; 2], evidence: &[&String]) {
        if self.listed.contains(foms) {
            return;
        }
        if self.listed.len() == self.limit {
            self.overflowed = true;
            return;
        }
        self.listed.insert(foms.clone());
        let number = |&fom| {
            let next = self.fom_numbers.len();
            *self.fom_numbers.entry(fom).or_insert(next)
        };
        let foms = foms.iter().map(number).collect();
        let [class, verdict] = labels.map(|label| self.word(label));
        let evidence = evidence.iter().map(|text| self.word(text)).collect();
        self.packed
            .mutants
            .push(Entry(id.into(), foms, class, verdict, evidence));
    }

    fn word(&mut self, text: &str) -> usize {
        self.word_numbers.get(text).copied().unwrap_or_else(|| {
            self.word_numbers
                .insert(text.into(), self.packed.words.len());
            self.packed.words.push(printable_lines(text));
            self.packed.words.len() - 1
        })
    }

    /// Looks the listed FOMs up in the run, and puts the list on the page.
    pub fn show(mut self, document: &mut Document, run: &Run) -> Result<()> {
        if self.overflowed {
            document.note(&format!(
                "only the first {} are listed; `homhunt report --max-listed N` lists more",
                count(self.limit)
            ));
        } else if self.listed.is_empty() {
            document.text("There is none.");
        }
        if self.listed.is_empty() {
            return Ok(());
        }
        self.packed.foms = vec![[0; 5]; self.fom_numbers.len()];
        for line in foms::lines(run)? {
            let (fom, line) = line?;
            if let Some(&number) = self.fom_numbers.get(&fom) {
                let fields = [
                    line.id,
                    line.operator,
                    line.location,
                    line.original,
                    line.replacement,
                ];
                self.packed.foms[number] = fields.map(|text| self.word(&text));
            }
        }
        document.mutants(&self.packed)
    }
}
