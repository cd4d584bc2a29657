//! The report of a search, or of `compose`.

use super::composition::{self, Reach};
use super::foms::Foms;
use super::listing::Listing;
use super::shapes::{Classes, Shapes};
use super::{introduce, left_out};
use crate::compose::Parts;
use crate::document::{Cell, Document, Table};
use crate::run::{Counts, FirstOrder, Run, SearchSummary};
use crate::settings::Settings;
use crate::text::{count, counted};
use anyhow::Result;
use serde::Deserialize;

/// What the summaries of both commands have.
#[derive(Deserialize)]
struct Summary {
    #[serde(flatten)]
    first_order: FirstOrder,
    #[serde(flatten)]
    counts: Counts,
    explored: u64,
    notes: Vec<String>,
}

pub fn document(run: &Run, settings: Settings, max_listed: usize) -> Result<Document> {
    let Summary {
        first_order,
        counts,
        explored,
        notes,
    } = run.summary()?;
    let search: Option<SearchSummary> = (run.manifest.command == "search")
        .then(|| run.summary())
        .transpose()?;
    let strategy = search.as_ref().map_or("compose", |search| &search.strategy);
    let (noun, left_out) = (settings.objective.noun(), &left_out(&first_order));

    let mut document = Document::new(format!(
        "{} in {}",
        counted(counts.found, noun),
        run.manifest.subject.name
    ));
    document.chapter("Summary", "");
    introduce(&mut document, &run.manifest.subject, &notes);
    document.text(&format!(
        "Strategy: {strategy}, to degree {}, with the seed {}.",
        settings.max_degree, run.manifest.seed
    ));
    if !run.manifest.complete {
        document.note("the search was interrupted, and these are only the finds until then");
    }
    if let Some(search) = &search {
        document.text(&match search.complete_to_degree {
            ..2 => "The list is not known to be complete for any degree.".into(),
            degree => format!("The list has every minimal {noun} up to degree {degree}."),
        });
    }
    let columns = [
        ("foms", "FOMs", first_order.foms as u64),
        ("killed", "Killed", first_order.killed as u64),
        ("survived", "Survived", first_order.survived as u64),
        ("pool", "Pool", first_order.pool as u64),
        ("explored", "HOMs explored", explored),
        ("found", "Found", counts.found),
        ("minimal", "Minimal", counts.minimal),
        ("killable", "Killable", counts.killable),
        ("equivalent", "Equivalent", counts.equivalent),
        ("undecided", "Undecided", counts.undecided),
    ];
    let mut table = Table::new(
        format!("The search for {noun}s. {left_out}"),
        &columns.map(|(key, heading, _)| (key, heading)),
    );
    table.row(columns.map(|(_, _, number)| Cell::from(number)));
    document.table("summary", &table);
    if let Some(search) = &search {
        let columns = [
            ("building_seconds", "Building"),
            ("running_seconds", "Running"),
            ("searching_seconds", "Searching"),
        ];
        let mut table = Table::new(
            format!(
                "The seconds spent. HOMs took {} test runs.",
                count(search.tests_executed)
            ),
            &columns,
        );
        table.row(
            [
                search.building_seconds,
                search.running_seconds,
                search.searching_seconds,
            ]
            .map(Cell::from),
        );
        document.table("cost", &table);
    }

    let mut foms = Foms::read(run)?;
    let (mut listing, mut parts, mut higher) = (Listing::new(max_listed), Vec::new(), Vec::new());
    let (mut classes, mut shapes) = (Classes::default(), Shapes::default());
    for record in run.homs()? {
        let record = record?;
        let find = foms.resolve(&record)?;
        listing.add_find(&record.id, &find, Some(&record.verdict));
        classes.add(&find);
        shapes.add(&find, &mut foms);
        parts.extend(find.is_minimal().then(|| find.foms.clone()));
        higher.extend((search.is_some() && find.foms.degree() > 2).then_some(find));
    }
    let mut reach = Reach::new(Parts::new(parts));
    higher.iter().for_each(|find| reach.add(find));

    document.chapter("Analyses", "");
    if counts.found > 0 {
        Classes::show(&mut document, &[(strategy, &classes)], left_out);
        shapes.show(&mut document, &mut foms, left_out);
    }
    composition::show(&mut document, run, left_out)?;
    reach.show(&mut document, "this run's minimal finds", left_out);
    document.chapter("Finds", "");
    listing.show(&mut document, run)?;
    Ok(document)
}
