//! The machine as the methods see it, with its state cover.

use std::ops::Deref;

use fixedbitset::FixedBitSet;

use super::Word;
use crate::{InputId, Machine, OutputId, StateId, Transition};

/// With more outputs than this, don't-care bits are compared each time, not looked up.
const MAX_TABLED_OUTPUTS: usize = 2048;

/// A machine whose states are all reachable and numbered breadth first, as a
/// [`Reduction`](super::reduction::Reduction) leaves them.
pub(in crate::method) struct Spec {
    machine: Machine,
    /// The last transition of each state's shortest access word.
    parents: Vec<Option<(StateId, InputId)>>,
    depths: Vec<usize>,
    /// Which pairs of outputs differ, where there are don't-care bits.
    clashes: Option<FixedBitSet>,
    plain: bool,
}

impl Deref for Spec {
    type Target = Machine;

    fn deref(&self) -> &Machine {
        &self.machine
    }
}

impl Spec {
    pub fn new(machine: Machine) -> Self {
        let mut parents = vec![None; machine.states().len()];
        let mut depths = vec![0; parents.len()];
        for (state, input, Transition { target, .. }) in machine.transitions() {
            if target != machine.initial() && parents[target.index()].is_none() {
                parents[target.index()] = Some((state, input));
                depths[target.index()] = depths[state.index()] + 1;
            }
        }
        let outputs = machine.outputs().len();
        let clashes = (machine.has_dont_cares() && outputs <= MAX_TABLED_OUTPUTS).then(|| {
            let mut clashes = FixedBitSet::with_capacity(outputs * outputs);
            for pair in 0..clashes.len() {
                let (a, b) = (OutputId::at(pair / outputs), OutputId::at(pair % outputs));
                clashes.set(pair, machine.outputs_differ(a, b));
            }
            clashes
        });
        let exact = match &clashes {
            Some(clashes) => clashes.count_zeroes(..) == outputs,
            None => !machine.has_dont_cares(),
        };
        Self {
            plain: exact && machine.is_complete(),
            clashes: clashes.filter(|_| !exact),
            machine,
            parents,
            depths,
        }
    }

    /// The number of states.
    pub fn len(&self) -> usize {
        self.depths.len()
    }

    pub fn name(&self, state: StateId) -> &str {
        &self.states()[state.index()]
    }

    /// Whether it is complete and distinct outputs differ, so that any word partitions the states.
    pub fn is_plain(&self) -> bool {
        self.plain
    }

    /// Whether no implementation can give both outputs.
    #[inline]
    pub fn clash(&self, a: OutputId, b: OutputId) -> bool {
        match &self.clashes {
            Some(clashes) => clashes[a.index() * self.outputs().len() + b.index()],
            None => a != b && (self.plain || self.outputs_differ(a, b)),
        }
    }

    /// The transition of a state on an input that it is known to define.
    #[inline]
    pub fn step(&self, state: StateId, input: InputId) -> Transition {
        self.get(state, input).expect("the input is defined")
    }

    /// The state that a defined word leads to.
    pub fn after(&self, state: StateId, word: &[InputId]) -> StateId {
        word.iter()
            .fold(state, |state, &input| self.step(state, input).target)
    }

    /// The inputs that a state defines, with their targets.
    pub fn moves(&self, state: StateId) -> impl DoubleEndedIterator<Item = (InputId, StateId)> {
        self.input_ids()
            .zip(self.row(state))
            .filter_map(|(input, cell)| Some((input, (*cell)?.target)))
    }

    /// The length of the shortest prefix of a word that tells two states apart.
    #[inline]
    pub fn separates(&self, word: &[InputId], mut a: StateId, mut b: StateId) -> Option<usize> {
        for (index, &input) in word.iter().enumerate() {
            let (from_a, from_b) = (self.get(a, input)?, self.get(b, input)?);
            if self.clash(from_a.output, from_b.output) {
                return Some(index + 1);
            }
            (a, b) = (from_a.target, from_b.target);
            if a == b {
                break;
            }
        }
        None
    }

    /// The length of a state's access word.
    pub fn depth(&self, state: StateId) -> usize {
        self.depths[state.index()]
    }

    /// A shortest word that reaches a state. These words are closed under prefixes.
    pub fn access(&self, state: StateId) -> Word {
        let parent = |state: StateId| self.parents[state.index()];
        let steps = std::iter::successors(parent(state), |&(state, _)| parent(state));
        let mut word: Word = steps.map(|(_, input)| input).collect();
        word.reverse();
        word
    }

    /// Whether a defined transition is the last step of its target's access word.
    #[inline]
    pub fn in_cover(&self, state: StateId, input: InputId) -> bool {
        self.parents[self.step(state, input).target.index()] == Some((state, input))
    }

    /// The transitions that the state cover leaves out, shallow ones first.
    pub fn uncovered(&self) -> impl Iterator<Item = (StateId, InputId, StateId)> {
        self.transitions()
            .filter(|&(state, input, _)| !self.in_cover(state, input))
            .map(|(state, input, transition)| (state, input, transition.target))
    }

    /// How often each state is identified: once in the cover, and once for each other way in.
    pub fn arrivals(&self) -> Vec<usize> {
        let mut arrivals = vec![1; self.len()];
        for (_, _, target) in self.uncovered() {
            arrivals[target.index()] += 1;
        }
        arrivals
    }

    /// What one more test of a transition costs before its identifying word, on average.
    pub fn overhead(&self) -> f64 {
        1.0 + self.depths.iter().sum::<usize>() as f64 / self.len() as f64
    }
}
