//! The steps of one run of a test, and which of them are worth keeping.

use super::lists::LIST;
use super::value::{Value, type_name};
use crate::generate::sequence::{Action, Member, Operand, Sequence, Step};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// The most steps that the generator runs of one sequence.
const MAX_LENGTH: usize = 120;

/// The most steps that are recorded of one test.
const MAX_STEPS: usize = 10 * MAX_LENGTH;

/// Steps, as they are taken.
#[derive(Default)]
pub struct Recording {
    steps: Vec<Recorded>,
    /// While this is set, steps are kept only if a later one needs them.
    pub in_table: bool,
}

struct Recorded {
    step: Step,
    /// Whether it can run the project's code.
    wanted: bool,
    /// Whether its result is an object that can run the project's code, such as an iterator.
    leads_in: bool,
    /// Whether its result is an object that a later step can change.
    mutable: bool,
}

impl Recording {
    pub fn is_full(&self) -> bool {
        self.steps.len() >= MAX_STEPS
    }

    /// Adds a step whose result has the descriptor `result`, unless an operand is not known.
    pub fn add(
        &mut self,
        action: Action,
        member: Member,
        operands: &[Value],
        result: &str,
        of_project: bool,
    ) -> Option<usize> {
        let operands = operands.iter().map(|value| self.operand(value, 0));
        let step = Step {
            action,
            member,
            operands: operands.collect::<Option<_>>()?,
        };
        let enters = of_project || sources(&step).any(|source| self.steps[source].leads_in);
        let mutable = result.starts_with(['L', '[']) && result != "Ljava/lang/String;";
        self.steps.push(Recorded {
            wanted: enters
                && !self.in_table
                && matches!(action, Action::New | Action::Call | Action::Set),
            leads_in: enters && mutable,
            mutable,
            step,
        });
        Some(self.steps.len() - 1)
    }

    /// Adds a step on an array whose type has this descriptor.
    pub fn add_on_array(
        &mut self,
        action: Action,
        array: &str,
        operands: &[Value],
    ) -> Option<usize> {
        let member = Member {
            class: type_name(array),
            name: String::new(),
            parameters: Vec::new(),
        };
        let result = match action {
            Action::Array => array,
            Action::Element => array.get(1..)?,
            _ => "V",
        };
        self.add(action, member, operands, result, false)
    }

    /// Adds the steps that make a list of those of the items that are known.
    fn add_list(&mut self, items: &[Value], depth: usize) -> Option<usize> {
        let member = |name: &str, parameters: &[&str]| Member {
            class: LIST.replace('/', "."),
            name: name.into(),
            parameters: parameters.iter().map(|&it| it.into()).collect(),
        };
        let list = self.add(Action::New, member("", &[]), &[], "L", false)?;
        for item in items {
            if let Some(item) = self.operand(item, depth + 1) {
                let operands = [Value::Result(list), item.into()];
                self.add(
                    Action::Call,
                    member("add", &["java.lang.Object"]),
                    &operands,
                    "Z",
                    false,
                );
            }
        }
        Some(list)
    }

    /// A value as a step takes it. `depth` counts the arrays around it, one of which it may be.
    fn operand(&mut self, value: &Value, depth: usize) -> Option<Operand> {
        Some(Operand::Result(match value {
            Value::Literal(literal) => return Some(Operand::Literal(literal.clone())),
            Value::Result(step) => *step,
            Value::Object(object) => {
                let items = object.borrow_mut().items.take();
                if let Some(items) = items.filter(|_| object.borrow().class == LIST) {
                    let list = self.add_list(&items, depth);
                    object.borrow_mut().step = list;
                }
                object.borrow().step?
            }
            Value::Array(array) if array.borrow().step.is_some() => array.borrow().step?,
            Value::Array(array) if depth < 4 => {
                let (descriptor, mut elements) = (array.borrow().descriptor.clone(), Vec::new());
                for element in value.elements()? {
                    elements.push(
                        self.operand(&element.typed(&descriptor[1..]), depth + 1)?
                            .into(),
                    );
                }
                let step = self.add_on_array(Action::Array, &descriptor, &elements)?;
                *array.borrow_mut().step.insert(step)
            }
            Value::Array(_) | Value::Unknown | Value::Lambda(_) => return None,
        }))
    }

    /// The wanted steps, with those that make or change what they are given.
    fn kept(&self) -> Vec<bool> {
        let mut kept = vec![false; self.steps.len()];
        for (at, recorded) in self.steps.iter().enumerate().rev() {
            let changes = |source: usize| kept[source] && self.steps[source].mutable;
            let may_change = !matches!(
                recorded.step.action,
                Action::Get | Action::Element | Action::Array
            );
            if kept[at] || recorded.wanted || (may_change && sources(&recorded.step).any(changes)) {
                kept[at] = true;
                sources(&recorded.step).for_each(|source| kept[source] = true);
            }
        }
        kept
    }

    /// The steps worth keeping, cut into sequences that each make their own operands.
    pub fn into_sequences(self) -> Vec<Sequence> {
        let (mut sequences, mut part) = (Vec::new(), BTreeSet::new());
        for (at, _) in self.kept().into_iter().enumerate().filter(|it| it.1) {
            let mut needed = self.with_sources(at, &part);
            if part.len() + needed.len() > MAX_LENGTH {
                sequences.push(self.sequence(&std::mem::take(&mut part)));
                needed = self.with_sources(at, &part);
            }
            if needed.len() <= MAX_LENGTH {
                part.append(&mut needed);
            }
        }
        sequences.push(self.sequence(&part));
        sequences.retain(|sequence| !sequence.steps.is_empty());
        sequences
    }

    /// A step and all that it takes results from, less those that are `there`.
    fn with_sources(&self, step: usize, there: &BTreeSet<usize>) -> BTreeSet<usize> {
        let (mut needed, mut open) = (BTreeSet::new(), vec![step]);
        while let Some(step) = open.pop() {
            if !there.contains(&step) && needed.insert(step) {
                open.extend(sources(&self.steps[step].step));
            }
        }
        needed
    }

    fn sequence(&self, part: &BTreeSet<usize>) -> Sequence {
        let numbers: FxHashMap<usize, usize> = part.iter().copied().zip(0..).collect();
        let mut steps: Vec<Step> = part.iter().map(|&at| self.steps[at].step.clone()).collect();
        for operand in steps.iter_mut().flat_map(|step| &mut step.operands) {
            if let Operand::Result(source) = operand {
                *source = numbers[source];
            }
        }
        Sequence { steps }
    }
}

/// The steps whose results a step takes.
fn sources(step: &Step) -> impl Iterator<Item = usize> + '_ {
    step.operands.iter().filter_map(|operand| match operand {
        Operand::Result(source) => Some(*source),
        Operand::Literal(_) => None,
    })
}
