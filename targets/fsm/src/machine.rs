//! A Mealy machine, complete or partial.

use homhunt_search::dense_id;

dense_id! {
    /// A state of a machine.
    StateId
}
dense_id! {
    /// An input of a machine.
    InputId
}
dense_id! {
    /// An output of a machine.
    OutputId
}

/// What a state does on an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transition {
    /// The state that it enters.
    pub target: StateId,
    /// The output that it gives.
    pub output: OutputId,
}

/// A deterministic Mealy machine under the user's own names.
pub type Machine = Mealy<Option<Transition>>;

/// What [`Machine`] and [`Nondeterministic`](crate::Nondeterministic) share: names, and a table of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mealy<Cell> {
    states: Vec<String>,
    inputs: Vec<String>,
    outputs: Vec<String>,
    initial: StateId,
    /// A row for each state, with a cell for each input.
    pub(crate) table: Vec<Cell>,
    dont_cares: bool,
}

impl<Cell: Clone + Default> Mealy<Cell> {
    /// A machine with these names and no transition yet. It needs at least one state.
    pub fn new(
        states: Vec<String>,
        inputs: Vec<String>,
        outputs: Vec<String>,
        initial: StateId,
    ) -> Self {
        assert!(
            initial.index() < states.len(),
            "the initial state must exist"
        );
        let table = vec![Cell::default(); states.len() * inputs.len()];
        Self {
            states,
            inputs,
            outputs,
            initial,
            table,
            dont_cares: false,
        }
    }

    /// The names of the states, by id.
    pub fn states(&self) -> &[String] {
        &self.states
    }

    /// The names of the inputs, by id.
    pub fn inputs(&self) -> &[String] {
        &self.inputs
    }

    /// The names of the outputs, by id.
    pub fn outputs(&self) -> &[String] {
        &self.outputs
    }

    /// Every state.
    pub fn state_ids(
        &self,
    ) -> impl DoubleEndedIterator<Item = StateId> + ExactSizeIterator + Clone + use<Cell> {
        StateId::all(self.states.len())
    }

    /// Every input.
    pub fn input_ids(
        &self,
    ) -> impl DoubleEndedIterator<Item = InputId> + ExactSizeIterator + Clone + use<Cell> {
        InputId::all(self.inputs.len())
    }

    /// The state in which every test starts.
    pub fn initial(&self) -> StateId {
        self.initial
    }

    /// Chooses the state in which every test starts.
    pub fn set_initial(&mut self, state: StateId) {
        self.initial = state;
    }

    /// A cell's place in the table.
    #[inline]
    pub(crate) fn at(&self, state: StateId, input: InputId) -> usize {
        state.index() * self.inputs.len() + input.index()
    }
}

impl Machine {
    /// The transition of a state on an input, if it is defined.
    #[inline]
    pub fn get(&self, state: StateId, input: InputId) -> Option<Transition> {
        self.table[self.at(state, input)]
    }

    /// Defines or removes a transition.
    pub fn set(&mut self, state: StateId, input: InputId, transition: Option<Transition>) {
        let at = self.at(state, input);
        self.table[at] = transition;
    }

    /// The cells of one state, by input.
    #[inline]
    pub fn row(&self, state: StateId) -> &[Option<Transition>] {
        &self.table[state.index() * self.inputs.len()..][..self.inputs.len()]
    }

    /// Adds a state with no transitions.
    pub fn add_state(&mut self, name: String) -> StateId {
        self.states.push(name);
        self.table
            .resize(self.states.len() * self.inputs.len(), None);
        StateId::at(self.states.len() - 1)
    }

    /// Adds an output.
    pub fn add_output(&mut self, name: String) -> OutputId {
        self.outputs.push(name);
        OutputId::at(self.outputs.len() - 1)
    }

    /// Every defined transition with its state and input, row by row.
    pub fn transitions(&self) -> impl Iterator<Item = (StateId, InputId, Transition)> + '_ {
        self.state_ids().flat_map(move |state| {
            self.input_ids()
                .filter_map(move |input| Some((state, input, self.get(state, input)?)))
        })
    }

    /// Whether every state defines every input.
    pub fn is_complete(&self) -> bool {
        self.table.iter().all(Option::is_some)
    }

    /// The transitions that a word takes from a state, up to the first undefined input.
    pub fn walk<'a>(
        &'a self,
        from: StateId,
        word: &'a [InputId],
    ) -> impl Iterator<Item = Transition> + 'a {
        word.iter().scan(from, |state, &input| {
            let transition = self.get(*state, input)?;
            *state = transition.target;
            Some(transition)
        })
    }

    /// Says that output names are bit vectors in which `-` matches either value.
    pub fn set_dont_cares(&mut self, dont_cares: bool) {
        self.dont_cares = dont_cares;
    }

    /// Whether two distinct outputs may match, through don't-care bits.
    #[inline]
    pub fn has_dont_cares(&self) -> bool {
        self.dont_cares
    }

    /// Whether a test that expects one output fails on seeing the other.
    #[inline]
    pub fn outputs_differ(&self, a: OutputId, b: OutputId) -> bool {
        a != b
            && (!self.dont_cares || bits_clash(&self.outputs[a.index()], &self.outputs[b.index()]))
    }
}

pub(crate) fn bits_clash(a: &str, b: &str) -> bool {
    let matches = |pair| matches!(pair, (b'-', b'0' | b'1') | (b'0' | b'1', b'-'));
    a.len() != b.len()
        || a.bytes()
            .zip(b.bytes())
            .any(|(a, b)| a != b && !matches((a, b)))
}
