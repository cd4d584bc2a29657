//! What a set of distinct finds is made of: degrees, splits, aspects, operators and distances.

use super::Find;
use super::distance::Places;
use super::foms::Foms;
use crate::campaign::VerdictName;
use crate::document::figure::Bars;
use crate::document::{Cell, Document, Figure, Table};
use crate::statistics::share;
use homhunt_search::{Decomposition, Rng};
use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The random pairs of the pool that the distances of finds are set against.
const RANDOM_PAIRS: u64 = 20_000;
const OPERATOR_PAIRS_DRAWN: usize = 12;
const PARTS: [&str; 3] = ["classes", "aspects", "both"];
const CLASSES: [(&str, &str); 3] = [
    ("minimal", "Minimal"),
    ("partially_decomposable", "Partially decomposable"),
    ("fully_decomposable", "Fully decomposable"),
];

/// Some finds, counted.
#[derive(Clone, Copy, Default)]
struct Finds {
    found: u64,
    minimal: u64,
    killable: u64,
    pairs: u64,
}

impl Finds {
    const COLUMNS: [(&str, &str); 3] = [
        ("found", "Found"),
        ("minimal", "Minimal"),
        ("killable", "Killable"),
    ];

    fn add(&mut self, find: &Find) {
        self.found += 1;
        self.minimal += u64::from(find.is_minimal());
        self.killable += u64::from(find.verdict == VerdictName::Killable);
        self.pairs += u64::from(find.foms.degree() == 2);
    }

    fn cells(self) -> [Cell; 3] {
        [self.found, self.minimal, self.killable].map(Cell::from)
    }

    fn parts(self) -> [f64; 2] {
        [self.minimal as f64, (self.found - self.minimal) as f64]
    }
}

/// Finds by degree, in the three classes of decomposition.
#[derive(Clone, Default)]
pub struct Classes(BTreeMap<usize, [u64; 3]>);

impl Classes {
    pub fn add(&mut self, find: &Find) {
        let class = match find.decomposition {
            Decomposition::Minimal => 0,
            Decomposition::Partial => 1,
            Decomposition::Full => 2,
        };
        self.0.entry(find.foms.degree()).or_default()[class] += 1;
    }

    pub fn minimal_of_degree(&self, degree: usize) -> u64 {
        self.0.get(&degree).map_or(0, |classes| classes[0])
    }

    /// Shows the classes of each strategy's distinct finds.
    pub fn show(document: &mut Document, strategies: &[(&str, &Self)], left_out: &str) {
        let caption = format!(
            "Distinct finds by degree, and by whether smaller finds cover them. {left_out}"
        );
        let mut table = Table::new(
            caption,
            &[
                &[("strategy", "Strategy"), ("degree", "Degree")],
                &CLASSES[..],
            ]
            .concat(),
        );
        let mut bars = Bars::new("Distinct finds", &CLASSES.map(|(_, heading)| heading));
        for (name, classes) in strategies {
            for (&degree, counts) in &classes.0 {
                table.row(
                    [(*name).into(), degree.into()]
                        .into_iter()
                        .chain(counts.map(Cell::from)),
                );
                if degree > 2 {
                    bars.bar(
                        &format!("{name}, degree {degree}"),
                        counts.map(|count| count as f64),
                    );
                }
            }
        }
        document.heading("Decomposition");
        document.table("decomposition", &table);
        document.figure(
            "decomposition",
            &Figure::bars("The classes above degree 2. Every pair is minimal.", bars),
        );
    }
}

#[derive(Default)]
pub struct Shapes {
    by_splits: BTreeMap<usize, Finds>,
    /// In the order of [`PARTS`].
    by_part: [Finds; 3],
    by_operators: BTreeMap<(usize, usize), Finds>,
    by_distance: BTreeMap<usize, Finds>,
}

impl Shapes {
    pub fn add(&mut self, find: &Find, foms: &mut Foms) {
        self.by_splits.entry(find.splits).or_default().add(find);
        let in_aspects = find
            .foms
            .iter()
            .filter(|fom| foms.in_aspect.get(fom.index()) == Some(&true));
        let part = match in_aspects.count() {
            0 => 0,
            count if count == find.foms.degree() => 1,
            _ => 2,
        };
        self.by_part[part].add(find);
        let operators = find
            .foms
            .iter()
            .map(|&fom| foms.operator(fom))
            .sorted()
            .collect_vec();
        let pairs = operators
            .iter()
            .enumerate()
            .flat_map(|(at, &b)| operators[..at].iter().map(move |&a| (a, b)));
        for pair in pairs.sorted().dedup() {
            self.by_operators.entry(pair).or_default().add(find);
        }
        if let Some(distance) = foms.places.spread(&find.foms) {
            self.by_distance.entry(distance).or_default().add(find);
        }
    }

    pub fn show(&self, document: &mut Document, foms: &mut Foms, left_out: &str) {
        if foms.operators.iter().any(|name| name == "split") {
            let caption = format!(
                "Distinct finds by their number of splits. Only those with none consist wholly of killed FOMs. {left_out}"
            );
            let mut table = Table::new(
                caption,
                &[&[("splits", "Splits")], &Finds::COLUMNS[..]].concat(),
            );
            for (&splits, finds) in &self.by_splits {
                table.row([splits.into()].into_iter().chain(finds.cells()));
            }
            document.heading("Splits");
            document.table("splits", &table);
        }
        if !foms.in_aspect.is_empty() {
            self.show_parts(document, left_out);
        }
        self.show_operators(document, foms, left_out);
        self.show_distances(document, foms, left_out);
    }

    fn show_parts(&self, document: &mut Document, left_out: &str) {
        let caption = format!("Distinct finds by where their FOMs lie. {left_out}");
        let mut table = Table::new(
            caption,
            &[&[("lie_in", "FOMs lie in")], &Finds::COLUMNS[..]].concat(),
        );
        let mut bars = Bars::new("Distinct finds", &["Minimal", "Decomposable"]);
        for (name, finds) in PARTS.into_iter().zip(self.by_part) {
            table.row([name.into()].into_iter().chain(finds.cells()));
            bars.bar(name, finds.parts());
        }
        document.heading("Classes and aspects");
        document.table("aspects", &table);
        document.figure(
            "aspects",
            &Figure::bars("Finds by where their FOMs lie.", bars),
        );
    }

    fn show_operators(&self, document: &mut Document, foms: &Foms, left_out: &str) {
        let caption = format!(
            "Distinct finds that hold FOMs of both operators. A find above degree 2 may count in several rows. {left_out}"
        );
        let labels = [("first", "Operator"), ("second", "With")];
        let mut table = Table::new(
            caption,
            &[&labels, &Finds::COLUMNS[..], &[("pairs", "Of degree 2")]].concat(),
        );
        let mut bars = Bars::new("Distinct finds", &["Minimal", "Decomposable"]);
        let ranked = self
            .by_operators
            .iter()
            .sorted_by_key(|(_, finds)| Reverse((finds.minimal, finds.found)));
        for (rank, (&(a, b), finds)) in ranked.enumerate() {
            let (a, b) = (foms.operators[a].as_str(), foms.operators[b].as_str());
            table.row(
                [a.into(), b.into()]
                    .into_iter()
                    .chain(finds.cells())
                    .chain([finds.pairs.into()]),
            );
            if rank < OPERATOR_PAIRS_DRAWN {
                bars.bar(&format!("{a} + {b}"), finds.parts());
            }
        }
        document.heading("Operators that mask each other");
        document.table("operator-pairs", &table);
        document.figure(
            "operator-pairs",
            &Figure::bars("The pairs of operators with the most minimal finds.", bars),
        );
    }

    fn show_distances(&self, document: &mut Document, foms: &mut Foms, left_out: &str) {
        document.heading("Distance between constituents");
        if let Places::Unknown(reason) = &foms.places {
            return document.note(&format!(
                "distances need the subject, and are left out: {reason}"
            ));
        }
        let rng = &mut Rng::seed_from_u64(0);
        let random = (0..RANDOM_PAIRS).map(|_| foms.pool.sample(rng, 2).copied().collect_vec());
        let random = random.filter_map(|pair| foms.places.spread(&pair)).counts();
        let pairs = self.by_distance.values().map(|finds| finds.pairs).sum();

        let caption = format!(
            "Distinct finds by the distance between their two furthest FOMs. The last two columns set the finds of \
             degree 2 against random pairs of the FOMs that HOMs are built from. {left_out}"
        );
        let shares = [
            ("share_of_pairs", "Pairs found"),
            ("share_of_random_pairs", "Random pairs"),
        ];
        let mut table = Table::new(
            caption,
            &[&[("distance", "Distance")], &Finds::COLUMNS[..], &shares].concat(),
        );
        let mut bars = Bars::new("Distinct finds", &["Minimal", "Decomposable"]);
        for (class, &name) in foms.places.classes().iter().enumerate() {
            let finds = self.by_distance.get(&class).copied().unwrap_or_default();
            let by_chance = share(
                random.get(&class).map_or(0, |&count| count as u64),
                RANDOM_PAIRS,
            );
            let shares = [share(finds.pairs, pairs), by_chance].map(Cell::share);
            table.row([name.into()].into_iter().chain(finds.cells()).chain(shares));
            bars.bar(name, finds.parts());
        }
        document.table("distance", &table);
        document.figure(
            "distance",
            &Figure::bars(
                "Finds by the distance between their two furthest FOMs.",
                bars,
            ),
        );
    }
}
