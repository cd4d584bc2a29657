//! Checks on a folder of public models, which `HOMHUNT_MODELS` names:
//! `HOMHUNT_MODELS=DIR cargo test --test models`.

mod formats;
mod harden;
mod methods;
mod search;

use std::path::PathBuf;

/// The folder with `SOURCES.tsv`, which lists each model's file and its counts.
fn folder() -> PathBuf {
    std::env::var_os("HOMHUNT_MODELS")
        .expect("set HOMHUNT_MODELS to the folder of models")
        .into()
}
