//! What is timed. A word in capitals is filled in by the input.

use crate::inputs::Input;
use crate::library;
use anyhow::Result;

/// Does a job's work without writing its files, and gives the seconds that it took.
type Library = fn(&Input) -> Result<f64>;

pub struct Job {
    pub name: &'static str,
    /// Only the last is timed.
    pub commands: &'static [&'static str],
    pub library: Option<Library>,
    /// Later jobs read its run.
    pub is_needed: bool,
}

const fn job(
    name: &'static str,
    commands: &'static [&'static str],
    library: Option<Library>,
) -> Job {
    Job {
        name,
        commands,
        library,
        is_needed: false,
    }
}

const MUTANTS: Job = job(
    "mutants",
    &["mutants SUBJECT --json"],
    Some(library::mutants),
);
const SCORE: Job = job(
    "score",
    &["score SUBJECT --out score"],
    Some(library::score),
);
const SEARCH: Job = Job {
    is_needed: true,
    ..job(
        "search",
        &["search SUBJECT --out search"],
        Some(library::search),
    )
};
const SHOW: Job = job("show", &["show search FIND"], Some(library::show));
const EXPORT: Job = job(
    "export",
    &["export search FIND --to exported"],
    Some(library::export),
);
const REPORT: Job = job("report", &["report search"], None);

#[rustfmt::skip]
pub const MACHINE: &[Job] = &[
    job("model random", &["model random --states STATES --inputs 12 --outputs 7"], Some(library::draw)),
    job("model info", &["model info MODEL"], Some(library::describe)),
    job("model convert", &["model convert MODEL --to kiss2"], Some(library::convert)),
    job("tests --method wp", &["tests MODEL --method wp --out wp.jsonl"], Some(|it| library::generate(it, "wp"))),
    job("tests --method hsi", &["tests MODEL --method hsi --out hsi.jsonl"], Some(|it| library::generate(it, "hsi"))),
    job("tests --method tour", &["tests MODEL --method tour --out tour.jsonl"], Some(|it| library::generate(it, "tour"))),
    MUTANTS,
    SCORE,
    SEARCH,
    job("search --strategy genetic", &["search SUBJECT --strategy genetic --out genetic"], Some(library::genetic)),
    job("score --homs", &["score SUBJECT --method hsi --operators output --homs search --out homs"], None),
    job("compose", &["compose search --out composed"], Some(library::compose)),
    job("harden", &["harden search --out hardened.jsonl"], Some(library::harden)),
    SHOW,
    EXPORT,
    job("verify --sample 1000", &["verify search --sample 1000"], None),
    REPORT,
    job("campaign --trials 2", &["campaign SUBJECT --trials 2 --out campaign"], None),
    job("merge", &[
        "campaign SUBJECT --strategies random,genetic --trials 2 --reference-degree 1 --shard 1/2 --out shards",
        "campaign SUBJECT --strategies random,genetic --trials 2 --reference-degree 1 --shard 2/2 --out shards",
        "merge shards",
    ], None),
    job("study methods", &["study methods SUBJECT --out study"], None),
];

#[rustfmt::skip]
pub const JAVA: &[Job] = &[
    MUTANTS,
    SCORE,
    SEARCH,
    job("score --criterion all-uses", &["score SUBJECT --criterion all-uses --out all-uses"], None),
    job("compose --budget 2000", &["compose search --budget 2000 --out composed"], None),
    SHOW,
    EXPORT,
    job("verify --sample 2", &["verify search --sample 2"], None),
    REPORT,
    job("campaign --trials 1 --budget 2000 --effort 0", &["campaign SUBJECT --trials 1 --budget 2000 --effort 0 --reference-degree 1 --out campaign"], None),
    job("tests", &["tests SUBJECT --out generated"], Some(library::junit)),
    job("harden --max-degree 1", &["harden score --out hardened"], None),
    job("study criteria --suites 1 --max-degree 1", &["study criteria SUBJECT --suites 1 --max-degree 1 --out study"], None),
];
