//! A short test that passes on the original and fails on one mutant.

use super::corpus::Corpus;
use super::generator::Quarry;
use super::hunt::Terms;
use super::junit;
use super::test::Test;
use super::trim::Duties;
use super::wire::Ending;
use super::woven::Woven;
use crate::error::Result;
use homhunt_search::Hom;

/// For each unit of effort, the rounds in a row that the hunt for a witness may take in vain.
const PATIENCE: usize = 12;

/// A test that shows a mutant to be killable.
#[derive(Clone, Debug)]
pub struct Witness {
    /// The test, from which no step can be left out.
    pub test: Test,
    /// Its package and imports, and then its statements, as [`junit::witness_class`] takes them.
    pub lines: Vec<String>,
    /// What the original gives where the test fails.
    pub expected: String,
    /// What the mutant gives there.
    pub actual: String,
}

fn terms(patience: usize) -> Terms<'static> {
    Terms {
        overruns: false,
        victims: &[],
        patience,
    }
}

impl Corpus {
    /// Looks for a witness. The same mutant always gets the same answer from the same corpus.
    ///
    /// `parts` has the answers for those of its subsets that survive the project's tests, if it has
    /// any. Their witnesses are tried first, and the hunt that follows is only a short one.
    pub fn witness(&self, mutant: &Hom, parts: &[Option<&Witness>]) -> Result<Option<Witness>> {
        let quarry = self.generator.quarry(mutant)?;
        for part in parts.iter().flatten() {
            if let Some(witness) = self.testify(&part.test, &quarry)? {
                return Ok(Some(witness));
            }
        }
        let effort = if parts.is_empty() { self.effort } else { 0 };
        let test = self.witness_test(&quarry, effort)?;
        Ok(test
            .map(|test| self.testify(&test, &quarry))
            .transpose()?
            .flatten())
    }

    pub(super) fn witness_test(&self, quarry: &Quarry, effort: usize) -> Result<Option<Test>> {
        let terms = terms(PATIENCE * effort);
        let Some(killer) = self.hunt(std::slice::from_ref(quarry), terms)?.remove(0) else {
            return Ok(None);
        };
        let duties = Duties {
            quarries: vec![quarry],
            marks: Vec::new(),
            terms,
        };
        let trimmed = self.generator.trim(&killer, &duties)?;
        self.generator.steady(&trimmed)
    }

    /// The witness that a steady test is, if it always fails on the mutant.
    fn testify(&self, test: &Test, quarry: &Quarry) -> Result<Option<Witness>> {
        let generator = &self.generator;
        let ran = generator
            .check([(&quarry.setting, vec![test])], 0)?
            .remove(0)
            .remove(0);
        let (Ending::Failed, Some(at), Some(actual)) = (ran.ending, ran.at, ran.seen.first())
        else {
            return Ok(None);
        };
        let call = &test.calls()[at];
        let lines = junit::witness_lines(generator, test);
        let confirmed = |woven: &Woven| woven.confirms(generator, &lines, &quarry.mutant);
        let holds = generator.always(test, &quarry.setting, |ran| ran.ending == Ending::Failed)?
            && generator.woven.as_ref().map_or(Ok(true), confirmed)?;
        Ok(holds.then(|| Witness {
            test: test.clone(),
            lines,
            expected: junit::describe(&call.seen, call.checked),
            actual: junit::describe(actual, true),
        }))
    }
}
