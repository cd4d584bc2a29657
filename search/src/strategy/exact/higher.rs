//! Degree 3 and above: a tree that reaches each minimal subtle HOM by exactly one path.
//!
//! A HOM's root is its killed FOM of the lowest rank. A node branches on the FOMs in its narrowest
//! footprint, and a HOM belongs to the branch of the first of them that it holds.

use super::first_order;
use super::promise::{doubt, keep_least, most_promising, unlikeness};
use super::reach::{MarkIndex, Reach, Scratch};
use crate::{FomId, Hom, Pool, Probe, Status, Stop, Tests, Want};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// The nodes that are run together.
const NODES_AT_ONCE: usize = 2048;

/// About the most children that are held at once.
const CHILDREN_AT_ONCE: usize = 1 << 21;

/// A killed or uncompilable HOM that may grow into a minimal subtle one.
struct Node {
    hom: Hom,
    root_rank: u32,
    /// Each branching so far, with the FOM taken: the earlier FOMs of each are ruled out.
    branches: Vec<(Arc<Reach>, FomId)>,
}

struct Tree<'a> {
    pool: &'a Pool,
    index: &'a MarkIndex,
    runs: &'a [Box<[Reach]>],
    /// By FOM. Latent FOMs are never roots, and rank last.
    ranks: Vec<u32>,
    /// The minimal subtle HOMs of lower degrees, and each FOM that is in one.
    found: FxHashSet<Hom>,
    in_found: Vec<bool>,
}

pub(super) fn search(probe: &mut Probe<'_, '_>, degree: usize) -> Result<(), Stop> {
    let (tree, roots) = Tree::new(probe)?;
    if degree == 3 {
        tree.scout(probe)?;
    }
    if let Some(budget) = probe.remaining() {
        let seconds = |root| tree.children(&tree.root(root), tree.first_branching(root));
        let pairs = most_promising(probe, budget as usize, seconds)?;
        let node = |(root, second)| {
            tree.root(root)
                .child(&Arc::new(tree.first_branching(root).clone()), second)
        };
        for pairs in pairs.chunks(NODES_AT_ONCE) {
            tree.descend(
                probe,
                &pairs.iter().copied().map(node).collect::<Vec<_>>(),
                degree - 2,
            )?;
        }
    }
    for roots in roots.chunks(NODES_AT_ONCE) {
        let nodes: Vec<Node> = roots.iter().map(|&root| tree.root(root)).collect();
        let branchings = roots
            .iter()
            .map(|&root| Some(tree.first_branching(root).clone()))
            .collect();
        tree.branch(probe, &nodes, branchings, degree - 1)?;
    }
    Ok(())
}

impl Node {
    fn child(&self, branching: &Arc<Reach>, fom: FomId) -> Self {
        let branches = self
            .branches
            .iter()
            .cloned()
            .chain([(Arc::clone(branching), fom)])
            .collect();
        Self {
            hom: self.hom.with(fom),
            root_rank: self.root_rank,
            branches,
        }
    }
}

impl<'a> Tree<'a> {
    fn new(probe: &Probe<'_, 'a>) -> Result<(Self, Vec<FomId>), Stop> {
        let search = probe.search();
        let (pool, index, runs) = (
            search.pool,
            first_order::index(search)?,
            first_order::narrowest_runs(search)?,
        );
        let found: FxHashSet<Hom> = probe.finds().iter().map(|find| find.hom.clone()).collect();
        let mut in_found = vec![false; pool.fom_count()];
        found
            .iter()
            .flat_map(|hom| hom.iter())
            .for_each(|fom| in_found[fom.index()] = true);
        let mut tree = Self {
            pool,
            index,
            runs,
            ranks: vec![u32::MAX; pool.fom_count()],
            found,
            in_found,
        };
        // Wide footprints come last, when most of what is in them has been ruled out.
        let mut roots: Vec<FomId> = pool
            .members()
            .iter()
            .copied()
            .filter(|&fom| pool.status(fom) == Status::Killed)
            .collect();
        roots.sort_by_cached_key(|&root| tree.first_branching(root).weight(index));
        (0..)
            .zip(&roots)
            .for_each(|(rank, root)| tree.ranks[root.index()] = rank);
        Ok((tree, roots))
    }

    fn root(&self, fom: FomId) -> Node {
        Node {
            hom: Hom::from([fom]),
            root_rank: self.ranks[fom.index()],
            branches: Vec::new(),
        }
    }

    fn first_branching(&self, root: FomId) -> &'a Reach {
        self.runs[root.index()]
            .first()
            .unwrap_or(&Reach::Everything)
    }

    /// Under a budget, first tries the likeliest triples that extend a pair which is paid for
    /// already. The tree reaches a triple by one of its pairs only, and mostly not by the best.
    fn scout(&self, probe: &mut Probe<'_, '_>) -> Result<(), Stop> {
        let Some(budget) = probe.remaining().map(|budget| budget as usize) else {
            return Ok(());
        };
        let (pool, mut best) = (self.pool, Vec::new());
        let killed = probe
            .seen()
            .iter()
            .filter(|&pair| !self.found.contains(pair));
        let mut pairs: Vec<(u32, Hom)> = killed
            .map(|pair| (doubt(pool, pair[0], pair[1]), pair.clone()))
            .collect();
        pairs.sort_unstable();
        let pairs: Vec<Hom> = pairs
            .into_iter()
            .take(budget / 8)
            .map(|(_, pair)| pair)
            .collect();
        for pairs in pairs.chunks(NODES_AT_ONCE / 8) {
            let triples = probe.run(
                pairs,
                Want::Footprints,
                |scratch: &mut Scratch, pair, outcome| {
                    let mut kills = Vec::new();
                    outcome.kills.pack_into(&mut kills);
                    let rescuers = Reach::common(&outcome.footprints, self.index, scratch);
                    let thirds = rescuers.select(self.index, |fom| {
                        self.is_rescued(fom, pair) && self.extends(pair, fom)
                    });
                    let within = doubt(pool, pair[0], pair[1]);
                    let doubted = |fom| {
                        let across = doubt(pool, pair[0], fom) + doubt(pool, pair[1], fom);
                        (
                            within
                                + across
                                + 2 * unlikeness(Tests::from_words(&kills), pool.kills(fom)),
                            pair.with(fom),
                        )
                    };
                    thirds.into_iter().map(doubted).collect::<Vec<_>>()
                },
            )?;
            best.extend(triples.into_iter().flatten());
            // A triple can come from each of its three pairs.
            keep_least(&mut best, budget.saturating_mul(3));
        }
        best.sort_unstable();
        let mut listed = FxHashSet::default();
        probe.screen(
            best.into_iter()
                .map(|(_, triple)| triple)
                .filter(|triple| listed.insert(triple.clone()))
                .collect(),
        )
    }

    /// Runs nodes that lack `left` FOMs, and searches below them.
    fn descend(
        &self,
        probe: &mut Probe<'_, '_>,
        mut nodes: &[Node],
        left: usize,
    ) -> Result<(), Stop> {
        while !nodes.is_empty() {
            // Most of a budget must be left for what the nodes lead to.
            let size = probe
                .remaining()
                .map_or(usize::MAX, |budget| budget as usize / 64 + 1);
            let some;
            (some, nodes) = nodes.split_at(size.min(NODES_AT_ONCE).min(nodes.len()));
            let homs: Vec<Hom> = some.iter().map(|node| node.hom.clone()).collect();
            let branchings = probe.run(
                &homs,
                Want::Footprints,
                |scratch: &mut Scratch, _, outcome| {
                    (!outcome.survives()).then(|| match left {
                        1 => Reach::common(&outcome.footprints, self.index, scratch),
                        _ => Reach::narrowest(&outcome.footprints, self.index),
                    })
                },
            )?;
            self.branch(probe, some, branchings, left)?;
        }
        Ok(())
    }

    /// Extends each node by each FOM of its branching.
    fn branch(
        &self,
        probe: &mut Probe<'_, '_>,
        nodes: &[Node],
        branchings: Vec<Option<Reach>>,
        left: usize,
    ) -> Result<(), Stop> {
        let mut waiting = nodes
            .iter()
            .zip(branchings)
            .filter_map(|(node, reach)| Some((node, Arc::new(reach?))))
            .peekable();
        while waiting.peek().is_some() {
            let (mut some, mut weight) = (Vec::new(), 0);
            while let Some(next) = waiting.next_if(|_| weight < CHILDREN_AT_ONCE) {
                weight += next.1.weight(self.index);
                some.push(next);
            }
            probe.check_cancelled()?;
            if left == 1 {
                let leaves = some.par_iter().flat_map_iter(|(node, reach)| {
                    self.last_children(node, reach)
                        .into_iter()
                        .map(|fom| node.hom.with(fom))
                });
                probe.screen(leaves.collect())?;
            } else {
                let children = some.par_iter().flat_map_iter(|(node, reach)| {
                    self.children(node, reach)
                        .into_iter()
                        .map(|fom| node.child(reach, fom))
                });
                self.descend(probe, &children.collect::<Vec<_>>(), left - 1)?;
            }
        }
        Ok(())
    }

    fn children(&self, node: &Node, branching: &Reach) -> Vec<FomId> {
        branching.select(self.index, |fom| {
            self.ranks[fom.index()] > node.root_rank && self.may_add(node, fom)
        })
    }

    fn last_children(&self, node: &Node, branching: &Reach) -> Vec<FomId> {
        branching.select(self.index, |fom| {
            self.ranks[fom.index()] > node.root_rank
                && self.is_rescued(fom, &node.hom)
                && self.may_add(node, fom)
        })
    }

    /// Whether one of `others` meets each of the kept runs that kill `fom`.
    fn is_rescued(&self, fom: FomId, others: &Hom) -> bool {
        let met = |run: &Reach| others.iter().any(|&other| run.contains(other, self.index));
        self.runs[fom.index()].iter().all(met)
    }

    fn may_add(&self, node: &Node, fom: FomId) -> bool {
        let ruled_out = |(branching, taken): &(Arc<Reach>, FomId)| {
            fom < *taken && branching.contains(fom, self.index)
        };
        !node.branches.iter().any(ruled_out) && self.extends(&node.hom, fom)
    }

    /// Whether `hom` and `fom` are a HOM that can still be, or grow into, a minimal find.
    fn extends(&self, hom: &Hom, fom: FomId) -> bool {
        self.pool.fits(fom, hom) && !(self.in_found[fom.index()] && self.completes_a_find(hom, fom))
    }

    /// Whether `fom` and some of `hom` are a find already, so that nothing above them is minimal.
    fn completes_a_find(&self, hom: &Hom, fom: FomId) -> bool {
        (1u32..1 << hom.degree()).any(|mask| self.found.contains(&hom.subset(mask).with(fom)))
    }
}
