//! A test suite for a machine.

use crate::InputId;

/// Input sequences, each applied from the initial state. Stored flat: suites reach millions of tests.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Suite {
    inputs: Vec<InputId>,
    ends: Vec<usize>,
}

impl Suite {
    /// An empty suite with room for so many tests and symbols.
    pub fn with_capacity(tests: usize, symbols: usize) -> Self {
        Self {
            inputs: Vec::with_capacity(symbols),
            ends: Vec::with_capacity(tests),
        }
    }

    /// Appends a test that is given in two parts.
    #[inline]
    pub fn push_joined(&mut self, prefix: &[InputId], suffix: &[InputId]) {
        self.inputs.extend_from_slice(prefix);
        self.push(suffix);
    }

    /// Appends a test.
    #[inline]
    pub fn push(&mut self, test: &[InputId]) {
        self.inputs.extend_from_slice(test);
        self.ends.push(self.inputs.len());
    }

    /// The number of tests, |TC|.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether it has no test.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The total number of inputs, |TS|.
    pub fn symbols(&self) -> usize {
        self.inputs.len()
    }

    /// The test at a position.
    pub fn test(&self, index: usize) -> &[InputId] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.inputs[start..self.ends[index]]
    }

    /// The tests, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[InputId]> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| self.test(index))
    }
}

impl<T: AsRef<[InputId]>> Extend<T> for Suite {
    fn extend<I: IntoIterator<Item = T>>(&mut self, tests: I) {
        for test in tests {
            self.push(test.as_ref());
        }
    }
}

impl<T: AsRef<[InputId]>> FromIterator<T> for Suite {
    fn from_iter<I: IntoIterator<Item = T>>(tests: I) -> Self {
        let mut suite = Self::default();
        suite.extend(tests);
        suite
    }
}
