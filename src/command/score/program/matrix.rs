//! The kill matrix as CSV: a row for each FOM and a column for each test.

use super::Fate;
use crate::files::csv_cell;
use crate::subject::{Program, Subject};
use anyhow::Result;
use homhunt_search::inference::Kill;
use homhunt_search::{FomId, TestId};
use std::io::Write;

/// A cell holds the reason for a kill, or `passed`, or nothing where the test does not reach the FOM.
pub fn write(
    out: &mut dyn Write,
    subject: &dyn Subject,
    program: &dyn Program,
    fates: &[Fate],
) -> Result<()> {
    let tests = subject.target().test_count();
    let mut csv = csv::Writer::from_writer(out);
    let names = TestId::all(tests).map(|test| subject.test_name(test));
    for heading in ["id", "operator", "location", "status"]
        .into_iter()
        .chain(names)
    {
        csv.write_field(csv_cell(&heading.into()))?;
    }
    csv.write_record(None::<&str>)?;
    let mut cells = vec![""; tests];
    for fom in FomId::all(subject.fom_count()) {
        let info = subject.fom(fom);
        for field in [
            &info.id,
            &info.operator,
            &info.location,
            fates[fom.index()].name(),
        ] {
            csv.write_field(csv_cell(&field.into()))?;
        }
        cells.fill("");
        for test in program.covering(fom) {
            cells[test.index()] = "passed";
        }
        for (test, run) in program.runs(fom) {
            cells[test.index()] = run.kill.map_or("passed", Kill::name);
        }
        csv.write_record(&cells)?;
    }
    Ok(csv.flush()?)
}
