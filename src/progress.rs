//! Progress on standard error, and Ctrl-C.

use crate::failure::Failure;
use homhunt_java::interrupt;
use homhunt_search::Observer;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::io::Write;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// How many pieces of work would keep their results if they were interrupted now.
static KEEPERS: AtomicUsize = AtomicUsize::new(0);

/// Makes the first Ctrl-C end the work in good order where there is something to keep. Any other
/// ends the process, which is safe: files are whole or absent, and workers end with their pipes.
pub fn catch_interrupts() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Relaxed) || KEEPERS.load(Relaxed) == 0 {
            interrupt::exit(130);
        }
        interrupt::stop_generating();
        writeln!(
            std::io::stderr(),
            "Stopping. A second Ctrl-C ends it at once, without what is not yet written."
        )
        .ok();
    })
}

/// Whether Ctrl-C was pressed.
pub fn interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// While one of these lives, Ctrl-C asks the work to stop and does not end the process.
pub struct Keeper(());

impl Keeper {
    /// Starts keeping.
    pub fn hold() -> Self {
        KEEPERS.fetch_add(1, Relaxed);
        Self(())
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        KEEPERS.fetch_sub(1, Relaxed);
    }
}

/// The error for a fault or an interruption of the search crate.
pub fn search_error(error: homhunt_search::Error) -> anyhow::Error {
    match error {
        homhunt_search::Error::Target(fault) if !interrupted() => anyhow::Error::from_boxed(fault),
        _ => Failure::Interrupted("interrupted before there was anything to keep".into()).into(),
    }
}

/// A bar that shows only on a terminal, and clears itself when dropped.
pub struct Progress {
    bar: ProgressBar,
    finds: AtomicU64,
}

impl Progress {
    /// Shows nothing, and still stops the work on Ctrl-C.
    pub fn hidden() -> Self {
        Self {
            bar: ProgressBar::hidden(),
            finds: AtomicU64::new(0),
        }
    }

    /// Shows the time left where the total is known.
    pub fn new(doing: &str, total: Option<u64>) -> Self {
        let (bar, template) = match total {
            Some(total) => (
                ProgressBar::new(total),
                "{prefix} [{bar:30}] {human_pos}/{human_len}, {eta} left{msg}",
            ),
            None => (
                ProgressBar::no_length(),
                "{prefix}: {human_pos} in {elapsed}{msg}",
            ),
        };
        let style = ProgressStyle::with_template(template)
            .expect("the templates are valid")
            .progress_chars("=> ");
        let bar = bar
            .with_style(style)
            .with_prefix(doing.to_owned())
            .with_finish(ProgressFinish::AndClear);
        Self {
            bar,
            finds: AtomicU64::new(0),
        }
    }
}

impl Observer for Progress {
    fn advance(&self, done: u64, finds: u64) {
        if finds > 0 {
            self.bar.set_message(format!(
                ", {} found",
                self.finds.fetch_add(finds, Relaxed) + finds
            ));
        }
        self.bar.inc(done);
    }

    fn is_cancelled(&self) -> bool {
        interrupted()
    }
}
