//! Run folders of each released format, kept as they were written. They must always open.

use crate::sandbox::{Sandbox, project};

fn with_format_1() -> Sandbox {
    let (sandbox, stored) = (Sandbox::new(), project("tests/stored/format-1"));
    for entry in walkdir::WalkDir::new(&stored)
        .min_depth(1)
        .into_iter()
        .map(Result::unwrap)
    {
        let copy = sandbox.path(
            entry
                .path()
                .strip_prefix(&stored)
                .unwrap()
                .to_str()
                .unwrap(),
        );
        if entry.file_type().is_dir() {
            std::fs::create_dir(copy)
        } else {
            std::fs::copy(entry.path(), copy).map(drop)
        }
        .unwrap();
    }
    sandbox
}

#[test]
fn runs_of_format_1_open_whole() {
    let sandbox = with_format_1();
    for run in ["search", "score", "campaign"] {
        let checked = sandbox.json(&format!("verify {run} --all"));
        assert!(
            checked["mismatches"] == 0 && checked["foms_checked"].as_u64() > Some(0),
            "{run}"
        );
        assert!(
            sandbox.json(&format!("export {run} --to {run}-files"))["exported"].as_u64() > Some(0),
            "{run}"
        );
    }
}

#[test]
fn a_later_format_is_refused_by_name() {
    let sandbox = with_format_1();
    sandbox.edit("search/run.json", "\"format\": 1", "\"format\": 99");
    sandbox.fails("verify search", 2, "has format 99");
}
