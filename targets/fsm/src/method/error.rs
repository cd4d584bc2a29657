//! Why a method gave no suite.

use super::MAX_EXTRA_STATES;

/// Why a method gave no suite. Each message names a way forward.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MethodError {
    /// The suite would pass the size limit.
    #[error(
        "the suite would have more than {limit} symbols, which is the limit; \
         use fewer extra states, or a method with shorter suites such as `tour`"
    )]
    TooLarge {
        /// The most symbols that a suite may have.
        limit: usize,
    },
    /// The method shortens the suite of `hsi`, which would pass the size limit.
    #[error(
        "this method does the work of `hsi` in fewer symbols, and that suite would have more than \
         {limit}, which is the limit; use fewer extra states, or `tour`"
    )]
    TooMuchWork {
        /// The most symbols that a suite may have.
        limit: usize,
    },
    /// The method's tables would not fit in memory.
    #[error(
        "this method keeps a table of {what}, and takes at most {limit} of them where this \
         machine needs {needed}; {advice}"
    )]
    TableTooLarge {
        /// What the table has an entry for.
        what: &'static str,
        /// The entries that the machine needs.
        needed: usize,
        /// The most entries allowed.
        limit: usize,
        /// What to do instead.
        advice: &'static str,
    },
    /// More extra states than [`MAX_EXTRA_STATES`].
    #[error("a suite can allow for at most {MAX_EXTRA_STATES} extra states")]
    TooManyExtraStates,
    /// The method has no form for extra states.
    #[error("this method makes no allowance for extra states; `wp`, `h`, `spy` and `compact` do")]
    NoExtraStates,
    /// Two states are not equivalent, yet no test tells them apart.
    #[error(
        "no test tells the states `{0}` and `{1}` apart: they differ only in undefined inputs or \
         don't-care bits, and this method needs every pair told apart; \
         `hsi`, `h`, `spy`, `p` and `compact` take such machines"
    )]
    Indistinguishable(String, String),
    /// Some states have no unique input/output sequence, or none was found.
    #[error("{0}; `wp` and `hsi` need no such sequence")]
    NoUniqueSequence(String),
    /// The machine has no distinguishing sequence, or none was found.
    #[error("{0}; `wp` and `hsi` need no distinguishing sequence")]
    NoDistinguishingSequence(String),
    /// A state has two transitions with the same input and output.
    #[error(
        "the machine is not observable: a state has two transitions with the same input and \
         output, and no method takes such a machine"
    )]
    Unobservable,
    /// A test of the suite to extend leaves the machine's defined inputs.
    #[error("test {test} of the suite to extend applies `{input}` where it is undefined")]
    UndefinedInBase {
        /// The test's position, from 1.
        test: usize,
        /// The input's name.
        input: String,
    },
}
