//! Whether any test could kill a mutant of a Java project.

use super::JavaSubject;
use crate::subject::Verdict;
use anyhow::Result;
use homhunt_search::Hom;

impl JavaSubject {
    /// Whether a mutant is proven equivalent. This runs nothing.
    pub(super) fn is_proven(&self, mutant: &Hom) -> bool {
        self.prover.prove(mutant).is_some()
    }

    pub(super) fn decide(&self, mutant: &Hom) -> Result<Verdict> {
        if let Some(proof) = self.prover.prove(mutant) {
            let proof = proof.to_string();
            return Ok(Verdict::Equivalent { proof });
        }
        self.find_witness(mutant)
    }
}
