//! Whether joining minimal finds gives further finds, and which finds it cannot give.

use super::Find;
use crate::compose::{self, ComposedDegree, Parts};
use crate::document::figure::Bars;
use crate::document::{Cell, Document, Figure, Table};
use crate::files::read_json;
use crate::run::Run;
use crate::statistics::share;
use anyhow::Result;
use std::collections::BTreeMap;

/// The finds above degree 2, set against the minimal finds that compositions are made of.
pub struct Reach {
    parts: Parts,
    /// By degree: the finds, those that are no union of parts, and the minimal ones among those.
    by_degree: BTreeMap<usize, [u64; 3]>,
}

impl Reach {
    pub fn new(parts: Parts) -> Self {
        Self {
            parts,
            by_degree: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, find: &Find) {
        if find.foms.degree() > 2 {
            let [found, unreached, minimal] = self.by_degree.entry(find.foms.degree()).or_default();
            *found += 1;
            *unreached += u64::from(!self.parts.reach(&find.foms));
            *minimal += u64::from(find.is_minimal());
        }
    }

    /// `parts` says which finds the parts are.
    pub fn show(&self, document: &mut Document, parts: &str, left_out: &str) {
        if self.by_degree.is_empty() {
            return;
        }
        let caption = format!(
            "Distinct finds above degree 2, and those that no composition of {parts} reaches. {left_out}"
        );
        let columns = [
            ("degree", "Degree"),
            ("found", "Found"),
            ("unreached", "Not reached"),
            ("minimal", "Minimal among those"),
        ];
        let mut table = Table::new(caption, &columns);
        for (&degree, counts) in &self.by_degree {
            table.row([degree.into()].into_iter().chain(counts.map(Cell::from)));
        }
        document.heading("Finds that no composition reaches");
        document.table("unreached", &table);
    }
}

/// Shows a run's compositions, if it has any.
pub fn show(document: &mut Document, run: &Run, left_out: &str) -> Result<()> {
    let path = run.folder.join(compose::FILE);
    if !path.is_file() {
        return Ok(());
    }
    let columns = [
        ("degree", "Degree"),
        ("sharing_tried", "Sharing: tried"),
        ("sharing_found", "Still finds"),
        ("sharing_rate", "Rate"),
        ("independent_tried", "Independent: tried"),
        ("independent_found", "Still finds"),
        ("independent_rate", "Rate"),
        ("coverage", "Tried"),
    ];
    let caption = format!(
        "Compositions of minimal finds, by whether their parts share a variable. None is minimal. {left_out}"
    );
    let mut table = Table::new(caption, &columns);
    let mut bars = Bars::new("Compositions tried", &["Still a find", "No longer one"]);
    for each in read_json::<Vec<ComposedDegree>>(&path)? {
        let kinds = [("sharing", each.sharing), ("independent", each.independent)];
        let cells = kinds.iter().flat_map(|(_, kind)| {
            [
                kind.tried.into(),
                kind.found.into(),
                Cell::share(share(kind.found, kind.tried)),
            ]
        });
        let coverage = if each.exhaustive { "all" } else { "a sample" };
        table.row(
            [each.degree.into()]
                .into_iter()
                .chain(cells)
                .chain([coverage.into()]),
        );
        for (name, kind) in kinds.into_iter().filter(|(_, kind)| kind.tried > 0) {
            bars.bar(
                &format!("degree {}, {name}", each.degree),
                [kind.found as f64, kind.tried as f64 - kind.found as f64],
            );
        }
    }
    document.heading("Composition");
    document.table("composition", &table);
    document.figure(
        "composition",
        &Figure::bars(
            "Compositions by degree, and by whether their parts share a variable.",
            bars,
        ),
    );
    Ok(())
}
