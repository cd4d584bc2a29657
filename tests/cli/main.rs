//! The command line, run as a user runs it.

mod browser;
mod campaign;
mod campaign_file;
mod cluster;
mod comparison;
mod compose;
mod damage;
mod docs;
mod examples;
mod harden;
mod inspect;
mod interruption;
mod java;
mod model;
mod report;
mod sandbox;
mod score;
mod search;
mod stored;
