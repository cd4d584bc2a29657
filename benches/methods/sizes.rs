//! Suite sizes against the recorded sizes of other tools.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, de::DeserializeOwned};
use statrs::statistics::Statistics;

use crate::{generate, read, stem};

#[derive(Deserialize)]
struct PeerSuite {
    model: PathBuf,
    extra_states: usize,
    peer: String,
    method: String,
    /// Missing where the peer did not finish.
    #[serde(deserialize_with = "csv::invalid_option")]
    total_input_symbols: Option<f64>,
}

#[derive(Deserialize)]
struct BestKnown {
    model: PathBuf,
    extra_states: usize,
    fewest_symbols: f64,
}

fn rows<Row: DeserializeOwned>(path: &Path) -> Result<Vec<Row>> {
    let mut reader = csv::ReaderBuilder::new().delimiter(b'\t').from_path(path)?;
    Ok(reader.deserialize().collect::<Result<_, _>>()?)
}

pub fn against_fsmlib(models: &Path) -> Result<()> {
    let peers: Vec<PeerSuite> = rows(&models.join("peer-suites.tsv"))?;
    for method in ["w", "wp", "hsi", "h", "spy"] {
        let cases = peers
            .iter()
            .filter(|row| row.peer == "FSMlib" && row.method.eq_ignore_ascii_case(method))
            .filter_map(|row| {
                Some((
                    models.join(&row.model),
                    row.extra_states,
                    row.total_input_symbols?,
                ))
            });
        compare(method, cases)?;
    }
    Ok(())
}

pub fn against_best_known(models: &Path) -> Result<()> {
    let best: Vec<BestKnown> = rows(&models.join("best-known.tsv"))?;
    let case = |row: BestKnown| (models.join(row.model), row.extra_states, row.fewest_symbols);
    compare("compact", best.into_iter().map(case))
}

/// Prints a row for each model, number of extra states and peer's size, then the ratios' summary.
fn compare(method: &str, cases: impl Iterator<Item = (PathBuf, usize, f64)>) -> Result<()> {
    println!("method\tmodel\textra_states\tsymbols\tpeer\tratio\tseconds");
    let mut ratios = Vec::new();
    for (path, extra_states, peer) in cases {
        let (suite, seconds) = generate(method, &read(&path)?, extra_states)?;
        let (model, symbols) = (stem(&path), suite.symbols());
        let ratio = symbols as f64 / peer;
        println!("{method}\t{model}\t{extra_states}\t{symbols}\t{peer}\t{ratio:.3}\t{seconds:.3}");
        ratios.push(ratio);
    }
    println!(
        "{method}: geometric mean {:.3}, worst {:.3}, of {} suites\n",
        (&ratios).geometric_mean(),
        Statistics::max(&ratios),
        ratios.len()
    );
    Ok(())
}
