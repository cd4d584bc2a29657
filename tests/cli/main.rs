//! The command line, run as a user runs it.

mod campaign;
mod campaign_file;
mod cluster;
mod compose;
mod docs;
mod examples;
mod inspect;
mod interruption;
mod sandbox;
mod score;
mod search;
mod stored;
