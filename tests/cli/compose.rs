//! `compose`.

use crate::sandbox::Sandbox;
use serde_json::Value;
use std::collections::BTreeSet;

fn foms(find: &Value) -> BTreeSet<&str> {
    find["foms"]
        .as_array()
        .unwrap()
        .iter()
        .map(|fom| fom.as_str().unwrap())
        .collect()
}

#[test]
fn composing_all_pairs_gives_just_the_fully_decomposable_triples() {
    let sandbox = Sandbox::new();
    sandbox.text("search turnstile.dot --out pairs");
    let composed = sandbox.json("compose pairs --max-degree 3 --out composed");
    assert_eq!(composed["degrees"][0]["exhaustive"], true);
    sandbox.text(
        "search turnstile.dot --strategy enumeration --max-degree 3 --budget 1000000 --out all",
    );
    let (all, made) = (
        sandbox.lines("all/homs.jsonl"),
        sandbox.lines("composed/homs.jsonl"),
    );
    let full: BTreeSet<_> = all
        .iter()
        .filter(|find| find["decomposition"] == "full")
        .map(foms)
        .collect();
    assert!(!full.is_empty() && full == made.iter().map(foms).collect());
    let triples = all.iter().filter(|find| find["degree"] == 3).count();
    let again = sandbox.json("compose all --max-degree 3");
    assert_eq!(
        (&again["higher_finds"], &again["unreached"]),
        (&triples.into(), &(triples - full.len()).into())
    );
}

#[test]
fn compositions_reach_degree_12_within_the_budget_and_verify() {
    let sandbox = Sandbox::new();
    sandbox.text("search microwave.dot --out pairs");
    let composed = sandbox.json("compose pairs --budget 1000 --out composed");
    assert!(
        composed["explored"].as_u64() <= Some(1000)
            && composed["found_by_degree"]["12"].as_u64() > Some(0),
        "{composed}"
    );
    assert!(
        composed["degrees"][1]["independent"]["tried"].as_u64() > Some(0)
            && composed["degrees"][0]["independent"]["tried"] == 0
    );
    assert_eq!(
        sandbox.json("verify composed --sample 100")["mismatches"],
        0
    );
}
