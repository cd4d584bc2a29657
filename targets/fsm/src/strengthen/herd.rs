//! Many mutants run side by side, an input at a time.
//!
//! Most of them are in the original's state most of the time, so a step looks only at those that
//! are not, and at those that change the cell which it takes.

use crate::{Cell, Change, InputId, Machine, Mutants, OutputId, StateId, Transition};
use homhunt_search::{Hom, Rows, dense_id};

dense_id! {
    /// A mutant of a herd.
    Member
}

/// A state of a mutant: one of the original's, or a copy of it that a split enters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Place {
    state: StateId,
    /// 0 for the state itself, else a number for each of the mutant's splits.
    copy: u32,
}

impl From<StateId> for Place {
    fn from(state: StateId) -> Self {
        Self { state, copy: 0 }
    }
}

/// A transition in which a mutant differs from the original.
#[derive(Clone, Copy, Debug)]
struct Patch {
    from: Place,
    input: InputId,
    to: Option<(OutputId, Place)>,
}

/// Where the original and the herd stand after some inputs.
#[derive(Clone, Debug)]
pub(super) struct Position {
    /// The original's state.
    pub state: StateId,
    /// In ascending order, the members that are elsewhere, or nowhere if the inputs killed them.
    pub apart: Vec<(Member, Option<Place>)>,
}

impl Position {
    /// Where one member is, unless the inputs killed it.
    pub fn place(&self, member: Member) -> Option<Place> {
        let found = self.apart.binary_search_by_key(&member, |entry| entry.0);
        found.map_or(Some(self.state.into()), |at| self.apart[at].1)
    }

    /// Stops telling the killed members from those in step, and hands them to `each`.
    pub fn bury(&mut self, mut each: impl FnMut(Member)) {
        self.apart.retain(|&(member, place)| {
            if place.is_none() {
                each(member);
            }
            place.is_some()
        });
    }
}

/// Mutants of one machine, of any degree.
pub(super) struct Herd<'a> {
    pub machine: &'a Machine,
    patches: Rows<Patch>,
    starts: Vec<StateId>,
    /// By cell, the members that change it, in ascending order.
    by_cell: Rows<Member>,
}

impl<'a> Herd<'a> {
    /// The members are numbered in the order of `homs`.
    pub fn new(mutants: &'a Mutants, homs: &[Hom]) -> Self {
        let (original, machine) = (mutants.original(), mutants.original().machine());
        let (mut patches, mut starts, mut cells) = (Rows::default(), Vec::new(), Vec::new());
        for (member, hom) in Member::all(homs.len()).zip(homs) {
            let (mut own, mut start) = (Vec::new(), machine.initial());
            let mut patch = |from, input, to| own.push(Patch { from, input, to });
            let plain = |to: Transition| (to.output, to.target.into());
            for (change, copy) in mutants.changes(hom).into_iter().zip(1..) {
                cells.extend(change.cell().map(|cell| (index(machine, cell), member)));
                match change {
                    Change::Start(state) => start = state,
                    Change::Set(cell, to) => patch(cell.state.into(), cell.input, to.map(plain)),
                    Change::Split(cell, fault) => {
                        let was = original.transition(cell);
                        let state = was.target;
                        let copy = Place { state, copy };
                        patch(cell.state.into(), cell.input, Some((was.output, copy)));
                        if let Some((input, to)) = fault {
                            patch(copy, input, Some(plain(to)));
                        }
                    }
                }
            }
            patches.push(own);
            starts.push(start);
        }
        Self {
            machine,
            patches,
            starts,
            by_cell: Rows::grouped(cells.iter().copied()),
        }
    }

    /// The number of members.
    pub fn len(&self) -> usize {
        self.starts.len()
    }

    /// Where every test begins.
    pub fn start(&self) -> Position {
        let state = self.machine.initial();
        let apart = (Member::all(self.len()).zip(&self.starts))
            .filter(|&(_, &start)| start != state)
            .map(|(member, &start)| (member, Some(start.into())))
            .collect();
        Position { state, apart }
    }

    /// Where an input takes a member, unless it fails a test that expects this output.
    #[inline]
    pub fn follow(
        &self,
        member: Member,
        from: Place,
        input: InputId,
        expected: OutputId,
    ) -> Option<Place> {
        let mut patches = self.patches.row(member.index()).iter();
        let (output, place) = match patches.find(|it| it.input == input && it.from == from) {
            Some(patch) => patch.to?,
            None => {
                let to = self.machine.get(from.state, input)?;
                (to.output, to.target.into())
            }
        };
        (!self.machine.outputs_differ(expected, output)).then_some(place)
    }

    /// The position after an input that the original defines, of the members that are `wanted`.
    pub fn step(
        &self,
        from: &Position,
        input: InputId,
        wanted: impl Fn(Member) -> bool,
    ) -> Position {
        let state = from.state;
        let to = (self.machine.get(state, input)).expect("tests use defined inputs only");
        let met = self.by_cell.row(index(self.machine, Cell { state, input }));
        let mut apart = Vec::with_capacity(from.apart.len() + met.len());
        let mut advance = |member: Member, place: Option<Place>| {
            if wanted(member) {
                let next = place.and_then(|place| self.follow(member, place, input, to.output));
                if next != Some(to.target.into()) {
                    apart.push((member, next));
                }
            }
        };
        // A merge of the two ascending lists, in which a member that is apart meets nothing.
        let mut next = 0;
        for &(member, place) in &from.apart {
            while next < met.len() && met[next] <= member {
                if met[next] < member {
                    advance(met[next], Some(state.into()));
                }
                next += 1;
            }
            advance(member, place);
        }
        for &member in &met[next..] {
            advance(member, Some(state.into()));
        }
        Position {
            state: to.target,
            apart,
        }
    }
}

fn index(machine: &Machine, cell: Cell) -> usize {
    cell.state.index() * machine.inputs().len() + cell.input.index()
}
