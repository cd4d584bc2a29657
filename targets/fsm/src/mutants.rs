//! The FOMs of one machine, numbered and not stored.

use crate::operator::{self, Coordinate, Operator, locate, starts};
use crate::slug::Slugs;
use crate::{Change, Description, InputId, Machine, Original, OutputId, StateId};
use homhunt_search::{FomId, Hom, Rows};
use smallvec::SmallVec;
use std::cmp::Ordering;
use std::sync::OnceLock;

/// Up to so many FOMs have their edits kept, which is quicker than working them out each time.
const KEPT_UP_TO: usize = 4_000_000;

/// The FOMs that some operators make of a machine: all of them, or a chosen few.
///
/// A FOM's *number* is its place among all, and its [`FomId`] its place among the chosen.
pub struct Mutants {
    original: Original,
    operators: Vec<(&'static str, Box<dyn Operator>)>,
    starts: Vec<u64>,
    chosen: Option<Vec<u64>>,
    edits: OnceLock<Rows<Change>>,
    states: Slugs,
    inputs: Slugs,
    outputs: Slugs,
}

impl Mutants {
    /// All the FOMs of those of [`operator::ALL`] that are named.
    pub fn new(original: Original, operators: &[&str]) -> Self {
        let kinds = operator::ALL
            .iter()
            .filter(|kind| operators.contains(&kind.name));
        let operators: Vec<_> = kinds
            .map(|kind| (kind.name, (kind.build)(&original)))
            .collect();
        let machine = original.written();
        Self {
            starts: starts(
                operators
                    .iter()
                    .map(|(_, operator)| operator.count(&original)),
            ),
            states: Slugs::new(machine.states()),
            inputs: Slugs::new(machine.inputs()),
            outputs: Slugs::new(machine.outputs()),
            original,
            operators,
            chosen: None,
            edits: OnceLock::new(),
        }
    }

    /// Keeps only the FOMs with these numbers, which must ascend.
    pub fn choose(self, numbers: Vec<u64>) -> Self {
        Self {
            chosen: Some(numbers),
            edits: OnceLock::new(),
            ..self
        }
    }

    /// The machine that they are edits of.
    pub fn original(&self) -> &Original {
        &self.original
    }

    /// The number of FOMs that the operators make, chosen or not.
    pub fn total(&self) -> u64 {
        self.starts[self.starts.len() - 1]
    }

    /// The number of chosen FOMs. Only the first `u32::MAX` have an id.
    pub fn len(&self) -> usize {
        self.chosen.as_ref().map_or(self.total() as usize, Vec::len)
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn place(&self, fom: FomId) -> (&(&'static str, Box<dyn Operator>), u64) {
        let number = self
            .chosen
            .as_ref()
            .map_or(u64::from(fom.0), |chosen| chosen[fom.index()]);
        let (operator, number) = locate(&self.starts, number);
        (&self.operators[operator], number)
    }

    /// The name of the operator that made a FOM.
    pub fn operator(&self, fom: FomId) -> &'static str {
        self.place(fom).0.0
    }

    /// Works out every edit now, unless there are too many to keep.
    pub(crate) fn keep_edits(&self) {
        if self.edits.get().is_none() && self.len() <= KEPT_UP_TO {
            let edits = Rows::build(self.len(), |fom, rows| {
                self.with_edit(FomId::at(fom), |edit| rows.push(edit.iter().copied()))
            });
            self.edits.get_or_init(|| edits);
        }
    }

    /// Reads the edits of these mutants in one go, so that their cache misses overlap.
    #[inline]
    pub(crate) fn fetch_edits<'a>(&self, mutants: impl Iterator<Item = &'a Hom>) {
        if let Some(edits) = self.edits.get() {
            let foms: SmallVec<[FomId; 128]> = mutants.fold(SmallVec::new(), |mut foms, mutant| {
                foms.extend_from_slice(mutant);
                foms
            });
            std::hint::black_box(
                foms.iter()
                    .filter(|fom| matches!(edits.row(fom.index()), [Change::Set(..), ..]))
                    .count(),
            );
        }
    }

    /// Looks at a FOM's changes.
    #[inline]
    pub fn with_edit<T>(&self, fom: FomId, look: impl FnOnce(&[Change]) -> T) -> T {
        let made;
        look(match self.edits.get() {
            Some(edits) => edits.row(fom.index()),
            None => {
                let ((_, operator), number) = self.place(fom);
                made = operator.edit(&self.original, number);
                &made
            }
        })
    }

    /// The changes of some FOMs.
    pub fn changes(&self, foms: &[FomId]) -> Vec<Change> {
        foms.iter()
            .flat_map(|&fom| self.with_edit(fom, <[Change]>::to_vec))
            .collect()
    }

    /// The machine with some compatible FOMs in it, built the plain way.
    pub fn apply(&self, foms: &[FomId]) -> Machine {
        crate::edit::apply(&self.original, self.changes(foms))
    }

    /// A FOM in the machine's own names.
    pub fn describe(&self, fom: FomId) -> Description {
        let ((_, operator), number) = self.place(fom);
        operator.describe(&self.original, number)
    }

    /// A FOM's id, such as `transfer.idle.coin.paid`. It does not depend on which FOMs are chosen.
    pub fn id(&self, fom: FomId) -> String {
        let ((name, operator), number) = self.place(fom);
        let mut id = String::with_capacity(64) + name;
        for coordinate in operator.fom(&self.original, number).0 {
            id.push('.');
            id.push_str(match coordinate {
                Coordinate::State(state) => self.states.slug(state.index()),
                Coordinate::Input(input) => self.inputs.slug(input.index()),
                Coordinate::Output(output) => self.outputs.slug(output.index()),
                Coordinate::Word(word) => word,
            });
        }
        id
    }

    /// The number of the FOM with this id, in any letter case, whether it is chosen or not.
    pub fn number(&self, id: &str) -> Option<u64> {
        let id = id.to_ascii_lowercase();
        let parts: Vec<&str> = id.split('.').collect();
        let at = self
            .operators
            .iter()
            .position(|(name, _)| *name == parts[0])?;
        let (mut low, mut high) = (0, self.starts[at + 1] - self.starts[at]);
        while low < high {
            let middle = low.midpoint(high);
            match self.compare(
                &self.operators[at].1.fom(&self.original, middle).0,
                &parts[1..],
            )? {
                Ordering::Less => low = middle + 1,
                Ordering::Equal => return Some(self.starts[at] + middle),
                Ordering::Greater => high = middle,
            }
        }
        None
    }

    /// The chosen FOM with this id.
    pub fn find(&self, id: &str) -> Option<FomId> {
        let number = self.number(id)?;
        let place = match &self.chosen {
            Some(chosen) => chosen.binary_search(&number).ok()? as u64,
            None => number,
        };
        u32::try_from(place).ok().map(FomId)
    }

    /// How a FOM's coordinates compare with the parts of an id, unless a part names nothing.
    fn compare(&self, coordinates: &[Coordinate], parts: &[&str]) -> Option<Ordering> {
        for (coordinate, &part) in coordinates.iter().zip(parts) {
            let order = match *coordinate {
                Coordinate::State(state) => state.cmp(&StateId(self.states.get(part)?)),
                Coordinate::Input(input) => input.cmp(&InputId(self.inputs.get(part)?)),
                Coordinate::Output(output) => output.cmp(&OutputId(self.outputs.get(part)?)),
                Coordinate::Word(word) => word.cmp(part),
            };
            if order.is_ne() {
                return Some(order);
            }
        }
        (coordinates.len() == parts.len()).then_some(Ordering::Equal)
    }
}
