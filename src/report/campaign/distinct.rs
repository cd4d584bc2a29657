//! The distinct finds of all trials on a subject, and which strategies share them.

use super::Results;
use crate::document::figure::Bars;
use crate::document::{Cell, Document, Figure, Table};
use crate::failure::bad_input;
use crate::report::Find;
use crate::report::foms::Foms;
use crate::report::shapes::{Classes, Shapes};
use anyhow::Result;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

/// About the most finds that are held at once. With more, the trials are read in several passes,
/// each for the finds whose id hashes to it.
pub const HELD: u64 = 1_500_000;

/// A count of finds, and of the minimal ones among them.
type Counted = [u64; 2];

pub struct Distinct {
    pub shapes: Shapes,
    /// By strategy.
    pub classes: Vec<Classes>,
    found: Vec<Counted>,
    only: Vec<Counted>,
    /// By the number of strategies that found them: of all, and of those without footprints.
    found_by: Vec<[Counted; 2]>,
}

/// Who found one HOM. Strategies come in order, so the last one is enough to count each once.
struct Finders {
    last: u32,
    all: u32,
    without_footprints: u32,
    minimal: bool,
}

fn count(counted: &mut Counted, minimal: bool) {
    counted[0] += 1;
    counted[1] += u64::from(minimal);
}

impl Distinct {
    /// `each` sees every distinct find once, with its id. `held` is [`HELD`], except in tests.
    pub fn gather(
        results: &Results,
        foms: &mut Foms,
        held: u64,
        mut each: impl FnMut(&str, &Find),
    ) -> Result<Self> {
        let finds: u64 = results
            .strategies
            .iter()
            .flat_map(|trials| &trials.records)
            .map(|record| record.row.found)
            .sum();
        let passes = finds.div_ceil(held);
        let strategies = results.strategies.len();
        let plain: Vec<u32> = results
            .strategies
            .iter()
            .map(|trials| u32::from(!trials.uses_footprints()))
            .collect();
        let mut distinct = Distinct {
            shapes: Shapes::default(),
            classes: vec![Classes::default(); strategies],
            found: vec![[0; 2]; strategies],
            only: vec![[0; 2]; strategies],
            found_by: vec![[[0; 2]; 2]; strategies + 1],
        };
        for pass in 0..passes {
            let mut seen = FxHashMap::<u64, Finders>::default();
            for row in results.campaign.all_finds(results.subject) {
                let (strategy, row) = row?;
                let key = xxh3_64(row.id.as_bytes());
                if key % passes != pass
                    || seen
                        .get(&key)
                        .is_some_and(|finders| finders.last as usize == strategy)
                {
                    continue;
                }
                if row.foms.iter().any(|fom| fom.index() >= foms.len()) {
                    return Err(bad_input(format!(
                        "the find {} has a FOM that its subject lacks",
                        row.id
                    )));
                }
                let find = Find {
                    foms: row.foms,
                    splits: row.splits,
                    decomposition: row.decomposition,
                    verdict: row.verdict,
                };
                let finders = seen.entry(key).or_insert_with(|| {
                    each(&row.id, &find);
                    distinct.shapes.add(&find, foms);
                    Finders {
                        last: 0,
                        all: 0,
                        without_footprints: 0,
                        minimal: find.is_minimal(),
                    }
                });
                finders.last = strategy as u32;
                finders.all += 1;
                finders.without_footprints += plain[strategy];
                distinct.classes[strategy].add(&find);
                count(&mut distinct.found[strategy], find.is_minimal());
            }
            for finders in seen.values() {
                count(
                    &mut distinct.found_by[finders.all as usize][0],
                    finders.minimal,
                );
                count(
                    &mut distinct.found_by[finders.without_footprints as usize][1],
                    finders.minimal,
                );
                if finders.all == 1 {
                    count(&mut distinct.only[finders.last as usize], finders.minimal);
                }
            }
        }
        Ok(distinct)
    }

    pub fn show_overlap(&self, document: &mut Document, results: &Results) {
        document.heading("Overlap");
        let caption = format!(
            "Distinct finds by how many strategies found them in any trial, from the easiest to find to the hardest. \
             The last two columns count only the strategies without footprints. {}",
            results.left_out
        );
        let columns = [
            ("strategies", "Found by"),
            ("found", "Finds"),
            ("minimal", "Minimal"),
            ("found_without_footprints", "Finds, without footprints"),
            ("minimal_without_footprints", "Minimal, without footprints"),
        ];
        let mut table = Table::new(caption, &columns);
        let mut bars = Bars::new("Distinct finds", &["Minimal", "Decomposable"]);
        for (strategies, counts) in self.found_by.iter().enumerate().skip(1).rev() {
            table.row(
                [strategies.into()]
                    .into_iter()
                    .chain(counts.as_flattened().iter().map(|&count| Cell::from(count))),
            );
            let [found, minimal] = counts[0];
            bars.bar(
                &format!("found by {strategies}"),
                [minimal as f64, (found - minimal) as f64],
            );
        }
        document.table("overlap", &table);
        document.figure(
            "overlap",
            &Figure::bars(
                "From the easiest finds, which all strategies share, to the hardest.",
                bars,
            ),
        );

        let columns = [
            ("strategy", "Strategy"),
            ("found", "Distinct finds"),
            ("minimal", "Minimal"),
            ("found_by_no_other", "Found by no other"),
            ("minimal_by_no_other", "Minimal among those"),
        ];
        let mut table = Table::new(
            format!(
                "What all the trials of a strategy find together. {}",
                results.left_out
            ),
            &columns,
        );
        for ((trials, found), only) in results.strategies.iter().zip(&self.found).zip(&self.only) {
            table.row(
                [trials.name.into()]
                    .into_iter()
                    .chain(found.iter().chain(only).map(|&count| Cell::from(count))),
            );
        }
        document.table("unique", &table);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::{self, Plan, Request, StrategyRequest, SubjectRequest};
    use crate::run::RunFolder;
    use homhunt_search::strategy::Registry;

    #[test]
    fn many_passes_count_what_one_does() {
        let (scratch, registry) = (tempfile::tempdir().unwrap(), Registry::default());
        let mut subject = SubjectRequest::default();
        subject.spec.path = concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/subjects/machines/turnstile.dot"
        )
        .into();
        let strategy = |name: &str| StrategyRequest {
            strategy: name.into(),
            ..Default::default()
        };
        let mut request = Request {
            subjects: vec![subject],
            strategies: ["exact", "genetic", "random"].map(strategy).into(),
            trials: Some(3),
            ..Request::default()
        };
        request.settings.budget = Some(2000);
        let folder = RunFolder::create(Some(scratch.path()), "").unwrap();
        let campaign = Plan::new(request, &registry)
            .unwrap()
            .begin(&folder)
            .unwrap();
        campaign::execute(&campaign, None, &registry).unwrap();

        let results = Results::read(&campaign, &campaign.plan.subjects[0]).unwrap();
        let mut foms = Foms::read(&results.reference).unwrap();
        let [one, many] = [HELD, 20].map(|held| {
            let mut ids = Vec::new();
            let distinct =
                Distinct::gather(&results, &mut foms, held, |id, _| ids.push(id.to_owned()))
                    .unwrap();
            ids.sort();
            (ids, distinct.found, distinct.only, distinct.found_by)
        });
        assert!(one.0.len() > 40);
        assert_eq!(one, many);
    }
}
