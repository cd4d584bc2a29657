//! The operators on pointcuts, and on the kind of advice.

use super::{Place, when};
use crate::edit::{Change, Rewording};
use crate::syntax::{Binary, Kind, Role};
use std::ops::Range;

fn reword(Range { start, end }: Range<usize>, text: &'static str, name: &'static str) -> Change {
    Change::Reword(Rewording {
        from: start,
        to: end,
        text,
        name,
    })
}

impl<'a> Place<'a> {
    fn label(self) -> &'a str {
        self.node().label.as_deref().unwrap_or_default()
    }

    /// If it is one of two designators, the other.
    fn swap(self, pair: [&'static str; 2]) -> Vec<Change> {
        let own = pair.iter().position(|&word| word == self.label());
        let own = own.filter(|_| self.node().kind == Kind::Designator);
        Vec::from_iter(own.map(|own| reword(0..pair[own].len(), pair[1 - own], pair[1 - own])))
    }

    /// One of a designator's patterns, and where it starts in the designator.
    fn pattern(self, role: Role) -> Option<(usize, &'a str)> {
        let part = self.file.child(self.id, role)?;
        Some((
            self.file[part].start - self.node().start,
            self.file.source(part),
        ))
    }

    /// The patterns for the type and for the member's name, where they are there and plain.
    fn names(self) -> [Option<(usize, &'a str)>; 2] {
        let is_plain = |(_, text): &(usize, &str)| {
            (text.chars()).all(|letter| letter.is_alphanumeric() || "_$.*+".contains(letter))
        };
        let Some((at, text)) = self.pattern(Role::Named).filter(is_plain) else {
            return [None, None];
        };
        let (owner, name) = match text.rsplit_once('.') {
            _ if matches!(self.label(), "within" | "handler") => (text, ""),
            // In `bank..*`, the last star is the name and the rest no type by itself.
            Some((owner, name)) if owner.ends_with('.') => ("", name),
            parts => parts.unwrap_or(("", text)),
        };
        [
            Some((at, owner)).filter(|_| !owner.is_empty()),
            Some((at + text.len() - name.len(), name)).filter(|_| !["", "new"].contains(&name)),
        ]
    }
}

pub fn pcce(place: Place<'_>) -> Vec<Change> {
    place.swap(["call", "execution"])
}

pub fn pcgs(place: Place<'_>) -> Vec<Change> {
    place.swap(["get", "set"])
}

pub fn pctt(place: Place<'_>) -> Vec<Change> {
    place.swap(["this", "target"])
}

pub fn pccc(place: Place<'_>) -> Vec<Change> {
    place.swap(["cflow", "cflowbelow"])
}

/// Negates only the designators that narrow a set of join points. Any other would match nearly all.
pub fn pclo(place: Place<'_>) -> Vec<Change> {
    const NARROWING: [&str; 7] = [
        "within",
        "withincode",
        "cflow",
        "cflowbelow",
        "this",
        "target",
        "args",
    ];
    let (file, node) = (place.file, place.node());
    match node.kind {
        Kind::Junction => place.others(
            Kind::Junction,
            &[Binary::ConditionalAnd, Binary::ConditionalOr],
        ),
        Kind::Negation => vec![Change::Keep(node.children[0])],
        _ => when(
            node.kind == Kind::Designator
                && NARROWING.contains(&place.label())
                && !node.binds
                && file.parent(place.id).kind != Kind::Negation,
            [reword(0..0, "!", "not")],
        ),
    }
}

/// Any result, any type, its subtypes, any name, or any name with the same first word.
pub fn pwiw(place: Place<'_>) -> Vec<Change> {
    let [owner, name] = place.names();
    let mut changes = Vec::new();
    for (part, word) in [
        (place.pattern(Role::Returned), "result"),
        (owner, "type"),
        (name, "name"),
    ] {
        let part = part.filter(|(_, text)| *text != "*");
        changes.extend(part.map(|(at, text)| reword(at..at + text.len(), "*", word)));
    }
    if let Some((at, text)) = owner.filter(|(_, text)| !text.ends_with(['+', '*'])) {
        changes.push(reword(at + text.len()..at + text.len(), "+", "subtypes"));
    }
    if let Some((at, text)) = name.filter(|(_, text)| !text.contains('*')) {
        let second = text.find(char::is_uppercase).filter(|&second| second > 0);
        changes.extend(second.map(|second| reword(at + second..at + text.len(), "*", "prefix")));
    }
    changes
}

/// `void` for any result, a name or a type without one `*` or its `+`, and `.` for `..`.
pub fn pswr(place: Place<'_>) -> Vec<Change> {
    let of_method = place.pattern(Role::Parameters).is_some();
    let any = place
        .pattern(Role::Returned)
        .filter(|(_, text)| of_method && *text == "*");
    let mut changes = Vec::from_iter(any.map(|(at, _)| reword(at..at + 1, "void", "void")));
    for (at, text) in place.names().into_iter().flatten() {
        for (inner, _) in text.match_indices(['*', '+']) {
            let (before, after) = (&text[..inner], &text[inner + 1..]);
            if before.ends_with(char::is_alphanumeric) || after.starts_with(char::is_alphanumeric) {
                changes.push(reword(at + inner..at + inner + 1, "", "exact"));
            }
        }
        let dots = text.match_indices("..");
        changes.extend(dots.map(|(inner, _)| reword(at + inner..at + inner + 2, ".", "package")));
    }
    changes
}

/// Any parameters, none, or one of any type.
pub fn popl(place: Place<'_>) -> Vec<Change> {
    let Some((at, text)) = place.pattern(Role::Parameters) else {
        return Vec::new();
    };
    let own: String = text.split_whitespace().collect();
    let lists = [("(..)", "any"), ("()", "none"), ("(*)", "one")].into_iter();
    let others = lists.filter(|(list, _)| *list != own);
    others
        .map(|(list, name)| reword(at..at + text.len(), list, name))
        .collect()
}

/// Advice that takes a result or an exception stays as it is.
pub fn abar(place: Place<'_>) -> Vec<Change> {
    let (label, whole) = (place.label(), place.file.source(place.id).len());
    let change = match label {
        "before" => reword(0..label.len(), "after", "after"),
        "after" => reword(0..label.len(), "before", "before"),
        "Before" => reword(0..whole, "org.aspectj.lang.annotation.After", "after"),
        "After" | "AfterReturning" | "AfterThrowing" => {
            reword(0..whole, "org.aspectj.lang.annotation.Before", "before")
        }
        _ => return Vec::new(),
    };
    when(place.node().kind == Kind::Advice, [change])
}
