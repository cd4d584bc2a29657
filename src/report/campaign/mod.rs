//! The report of a campaign: the analyses of Omar, Ghosh and Whitley, and each strategy's recall.

mod cost;
mod distinct;
mod effectiveness;
mod growth;
mod recall;

use super::composition::{self, Reach};
use super::foms::Foms;
use super::listing::Listing;
use super::shapes::Classes;
use super::{introduce, left_out};
use crate::campaign::{Campaign, PlannedStrategy, PlannedSubject, TrialRecord, TrialRow};
use crate::compose::Parts;
use crate::document::Document;
use crate::run::{Run, SearchSummary};
use crate::text::counted;
use anyhow::Result;
use distinct::Distinct;
use itertools::Itertools;

/// A count that every analysis is made for: its key, its name and its value in a trial.
type Measure = (&'static str, &'static str, fn(&TrialRow) -> u64);
const MEASURES: [Measure; 2] = [
    ("found", "all finds", |row| row.found),
    ("minimal", "minimal finds", |row| row.minimal),
];

/// One subject's results, without its finds.
struct Results<'a> {
    campaign: &'a Campaign,
    subject: &'a PlannedSubject,
    reference: Run,
    summary: SearchSummary,
    strategies: Vec<Trials<'a>>,
    /// What every table's caption ends with.
    left_out: String,
}

/// The trials of one strategy on one subject.
struct Trials<'a> {
    name: &'a str,
    planned: &'a PlannedStrategy,
    records: Vec<TrialRecord>,
}

impl Trials<'_> {
    fn sample(&self, measure: fn(&TrialRow) -> u64) -> Vec<f64> {
        self.records
            .iter()
            .map(|record| measure(&record.row) as f64)
            .collect()
    }

    fn uses_footprints(&self) -> bool {
        self.records.iter().any(|record| record.row.used_footprints)
    }

    /// Its name in tables and figures, with a star if it uses footprints.
    fn label(&self) -> String {
        format!(
            "{}{}",
            self.name,
            if self.uses_footprints() { "*" } else { "" }
        )
    }

    /// What a reader must know to compare it with the others.
    fn remarks(&self) -> String {
        self.planned
            .remarks(self.records.iter().map(|record| &record.row))
    }
}

pub fn document(campaign: &Campaign, max_listed: usize) -> Result<Document> {
    let plan = &campaign.plan;
    let noun = plan.settings.objective.noun();
    let subjects: Vec<Results> = plan
        .subjects
        .iter()
        .map(|subject| Results::read(campaign, subject))
        .try_collect()?;
    let mut document = Document::new(format!("Strategies for finding {noun}s"));
    document.chapter("Overview", "");
    document.text(&format!(
        "{} of each strategy on each subject, with a budget of {} up to degree {}, and the seed {}. \
         A find is a {noun}; it is minimal when no proper subset is one.",
        counted(plan.trials, "trial"),
        counted(plan.settings.budget.unwrap_or(0), "distinct HOM"),
        plan.settings.max_degree,
        plan.seed
    ));
    effectiveness::overview(&mut document, &subjects);
    for results in &subjects {
        results.show(&mut document, max_listed / subjects.len())?;
    }
    Ok(document)
}

impl<'a> Results<'a> {
    fn read(campaign: &'a Campaign, subject: &'a PlannedSubject) -> Result<Self> {
        let reference = campaign.reference(subject)?;
        let summary: SearchSummary = reference.summary()?;
        let mut strategies = Vec::new();
        for (at, strategy) in campaign.plan.strategies.iter().enumerate() {
            let records = (1..=campaign.plan.trials)
                .map(|number| campaign.record(subject, at, number))
                .try_collect()?;
            strategies.push(Trials {
                name: &strategy.name,
                planned: strategy,
                records,
            });
        }
        let left_out = left_out(&summary.first_order);
        Ok(Self {
            campaign,
            subject,
            reference,
            summary,
            strategies,
            left_out,
        })
    }

    fn show(&self, document: &mut Document, max_listed: usize) -> Result<()> {
        let mut foms = Foms::read(&self.reference)?;
        let (mut listing, mut parts) = (Listing::new(max_listed), Vec::new());
        for record in self.reference.homs()? {
            let record = record?;
            let find = foms.resolve(&record)?;
            listing.add_find(&record.id, &find, Some(&record.verdict));
            parts.extend(record.minimal.then_some(find.foms));
        }
        let mut reach = Reach::new(Parts::new(parts));
        let distinct = Distinct::gather(self, &mut foms, distinct::HELD, |id, find| {
            reach.add(find);
            listing.add_find(id, find, None);
        })?;
        let curves = growth::Curves::read(self)?;

        document.chapter(&self.subject.name, &format!("{}.", self.subject.folder));
        introduce(document, &self.subject.overview, &self.summary.notes);
        effectiveness::show(document, self);
        recall::show(document, self, &curves, &distinct);
        curves.show(document, self);
        distinct.show_overlap(document, self);
        cost::show(document, self);
        composition::show(document, &self.reference, &self.left_out)?;
        reach.show(document, "the reference list", &self.left_out);
        let classes = self
            .strategies
            .iter()
            .map(|trials| trials.name)
            .zip(&distinct.classes)
            .collect_vec();
        Classes::show(document, &classes, &self.left_out);
        distinct.shapes.show(document, &mut foms, &self.left_out);
        document.heading("Finds");
        document.text("The reference list with its witnesses, and then the trials' other finds.");
        listing.show(document, &self.reference)
    }

    /// The trials in a phrase.
    fn protocol(&self) -> String {
        let plan = &self.campaign.plan;
        let budget = counted(plan.settings.budget.unwrap_or(0), "HOM");
        format!(
            "{} of {budget} each, up to degree {}",
            counted(plan.trials, "trial"),
            plan.settings.max_degree
        )
    }

    /// The sentence that explains [`Trials::label`], if any label has a star.
    fn star(&self) -> &'static str {
        match self.strategies.iter().any(Trials::uses_footprints) {
            true => {
                " A star marks a reference that uses footprints, which the other strategies do not see."
            }
            false => "",
        }
    }
}
