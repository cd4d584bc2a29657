//! Switch statements and expressions, without patterns.

use super::{Run, Value, Way, convert};
use crate::syntax::{Kind, NodeId, Role, Type};
use homhunt_logic::{Sort, Symbol, Term};

impl Run<'_> {
    /// Gives the value, if the switch is an expression.
    pub(super) fn switch(&mut self, id: NodeId) -> Option<Option<Term>> {
        let (file, first) = (self.file(), self.exits.len());
        let (&selector, cases) = file[id].children.split_first()?;
        let mut selector = self.value(selector)?;
        if selector.ty.unboxed().is_some() {
            selector = self.unbox(selector)?;
        } else {
            self.require_object(selector.term);
        }
        let (mut tests, mut unmatched) = (Vec::new(), Term::TRUE);
        for &case in cases {
            let matches = self.matches(selector, case)?;
            tests.push(matches.map(|it| self.terms.and(unmatched, it)));
            let misses = self.terms.not(matches.unwrap_or(Term::FALSE));
            unmatched = self.terms.and(unmatched, misses);
        }
        let entry = self.take_paths();
        let enter = |run: &mut Self, test| {
            let mut state = entry.clone();
            state.guard = run.terms.and(entry.guard, test);
            run.join(state);
        };
        for (&case, test) in cases.iter().zip(&tests) {
            enter(self, test.unwrap_or(unmatched));
            for &child in &file[case].children {
                match file[child].role {
                    Role::Label => {}
                    Role::Body if file[child].kind.is_expression() => self.give(id, child)?,
                    Role::Body if file[id].kind == Kind::Switch => {
                        self.statement(child)?;
                        self.leave(Way::Out(id), Value::NOTHING);
                    }
                    _ => self.statement(child)?,
                }
            }
        }
        if !tests.contains(&None) {
            enter(self, unmatched);
        }
        if file[id].kind == Kind::Switch {
            self.land(first, Way::Out(id));
            return Some(None);
        }
        self.fault_if(Term::TRUE, "no case matches", &[]);
        let value = self.land(first, Way::Out(id));
        let any =
            |run: &mut Self| convert::unknown(run.terms, Symbol::of("nothing"), file[id].ty, &[]);
        Some(Some(value.unwrap_or_else(|| any(self))))
    }

    /// Whether a case's labels match. The `default` has none.
    fn matches(&mut self, selector: Value, case: NodeId) -> Option<Option<Term>> {
        let file = self.file();
        if file[case].exhausts {
            return file.source(case).starts_with("default").then_some(None);
        }
        let mut any = None;
        for &label in file[case]
            .children
            .iter()
            .filter(|&&it| file[it].role == Role::Label)
        {
            let label = self.value(label)?.term;
            if label == Term::NULL || self.terms.sort(label) != self.terms.sort(selector.term) {
                return None;
            }
            let both = [selector.term, label];
            let matches = match selector.ty {
                Type::String => self.terms.apply(Symbol::of("case"), Sort::Bool, &both),
                _ => self.terms.same(selector.term, label),
            };
            any = Some(self.terms.or(any.unwrap_or(Term::FALSE), matches));
        }
        any.map(Some)
    }
}
