//! Random little programs with true footprints: a test walks over sites, steered by a value that
//! FOMs disturb, and checks the value at the end.

use homhunt_search::{
    FomId, Hom, MarkId, Outcome, Request, Rng, SiteId, Target, TargetError, TestId,
};
use rand::{RngExt, SeedableRng};

const VALUES: u32 = 4;

pub struct Walks {
    /// By test and step, the site visited for each value.
    tests: Vec<Vec<[u32; VALUES as usize]>>,
    /// By FOM, its sites and what it adds to the value there. Adding 0 is latent.
    foms: Vec<(Vec<u32>, u32)>,
    /// The first two do not compile together, unless the third is there.
    clashes: Vec<[u32; 3]>,
}

impl Walks {
    pub fn new(seed: u64) -> Self {
        let rng = &mut Rng::seed_from_u64(seed);
        let (sites, count) = (rng.random_range(4..12), rng.random_range(6..17u32));
        let test = |rng: &mut Rng| {
            (0..rng.random_range(1..6))
                .map(|_| [(); 4].map(|()| rng.random_range(0..sites)))
                .collect()
        };
        let fom = |rng: &mut Rng| {
            let places = (0..1 + rng.random_range(0..4) / 3)
                .map(|_| rng.random_range(0..sites))
                .collect();
            (places, rng.random_range(0..VALUES))
        };
        Self {
            tests: (0..rng.random_range(1..9)).map(|_| test(rng)).collect(),
            foms: (0..count).map(|_| fom(rng)).collect(),
            clashes: (0..4)
                .map(|_| [(); 3].map(|()| rng.random_range(0..count)))
                .filter(|[a, b, _]| a != b)
                .collect(),
        }
    }

    fn walk(&self, test: usize, mutant: &[FomId]) -> (u32, Vec<MarkId>) {
        let (mut value, mut reached) = (0, Vec::new());
        for step in &self.tests[test] {
            let site = step[value as usize];
            reached.push(MarkId(site));
            let here = mutant
                .iter()
                .map(|fom| &self.foms[fom.index()])
                .find(|(sites, _)| sites.contains(&site));
            value = match here {
                // A latent FOM leaves the original's value alone, and resets any other.
                Some((_, 0)) => 0,
                Some((_, added)) => (value + added) % VALUES,
                None => value,
            };
        }
        (value, reached)
    }

    /// The killers of a mutant, or `None` where it does not compile.
    pub fn kills(&self, mutant: &Hom) -> Option<Vec<usize>> {
        let has = |fom: u32| mutant.contains(&FomId(fom));
        let compiles = !self
            .clashes
            .iter()
            .any(|&[a, b, repair]| has(a) && has(b) && !has(repair));
        compiles.then(|| {
            (0..self.tests.len())
                .filter(|&test| self.walk(test, mutant).0 != 0)
                .collect()
        })
    }

    /// Every HOM up to a degree, by the definition.
    pub fn homs(&self, max_degree: usize) -> Vec<Hom> {
        let all: Hom = FomId::all(self.foms.len()).collect();
        let killed = |fom: &FomId| {
            self.kills(&Hom::from([*fom]))
                .is_some_and(|kills| !kills.is_empty())
        };
        let apart = |a: FomId, b: FomId| {
            a == b
                || !self
                    .sites(a)
                    .iter()
                    .any(|site| self.sites(b).contains(site))
        };
        (0u32..1 << all.degree())
            .filter(|mask| (2..=max_degree).contains(&(mask.count_ones() as usize)))
            .map(|mask| all.subset(mask))
            .filter(|hom| {
                hom.iter().any(killed) && hom.iter().all(|fom| killed(fom) || self.is_latent(*fom))
            })
            .filter(|hom| {
                hom.iter().all(|&a| hom.iter().all(|&b| apart(a, b))) && self.kills(hom).is_some()
            })
            .collect()
    }
}

impl Target for Walks {
    fn fom_count(&self) -> usize {
        self.foms.len()
    }

    fn test_count(&self) -> usize {
        self.tests.len()
    }

    fn sites(&self, fom: FomId) -> Vec<SiteId> {
        self.foms[fom.index()]
            .0
            .iter()
            .copied()
            .map(SiteId)
            .collect()
    }

    fn is_latent(&self, fom: FomId) -> bool {
        self.foms[fom.index()].1 == 0
    }

    fn grain(&self) -> usize {
        3
    }

    fn run(
        &self,
        request: Request<'_>,
        report: &mut dyn FnMut(&Outcome),
    ) -> Result<(), TargetError> {
        for mutant in request.mutants {
            let kills = self.kills(mutant);
            let mut outcome = Outcome {
                uncompilable: kills.is_none(),
                ..Outcome::default()
            };
            for test in kills.into_iter().flatten() {
                outcome.kills.insert(TestId::at(test));
                outcome.footprints.push(self.walk(test, mutant).1);
            }
            report(&outcome);
        }
        Ok(())
    }
}
