//! Marks for the numbers that getters give. They lead to states that take many calls to build, such
//! as a counter that must reach five, where the marks of the code show no progress on the way.

use super::api::{Api, MemberId, Scalar};
use super::sequence::{Literal, Operand};
use super::test::{Seen, Test};

/// Each of the numbers up to this one is a state of its own. Larger ones go by powers of two.
const EXACT: i64 = 8;

/// The states of one getter.
const STATES: usize = 20;

/// The number of states in all.
pub fn count(api: &Api) -> usize {
    api.members.len() * STATES
}

/// Whether a member is a getter of a number.
pub fn is_shown_by(api: &Api, id: MemberId) -> bool {
    let result = api[id].result.and_then(|ty| api[ty].scalar);
    let is_number = matches!(result, Some(Scalar::Int | Scalar::Long | Scalar::Double));
    is_number && api[id].observes && api[id].name != "hashCode"
}

/// The states that a test shows.
pub fn shown<'a>(api: &'a Api, test: &'a Test) -> impl Iterator<Item = usize> + 'a {
    test.calls().iter().filter_map(|call| {
        let value = match call.seen {
            _ if !is_shown_by(api, call.member) => return None,
            Seen::Value(Literal::Int(value)) => value.into(),
            Seen::Value(Literal::Long(value)) => value,
            Seen::Value(Literal::Double(bits)) => f64::from_bits(bits) as i64,
            _ => return None,
        };
        // A getter that gives back an argument shows nothing that was built.
        let mut operands = test.calls().iter().flat_map(|call| &call.operands);
        let is_echo = |operand: &Operand| match (operand, &call.seen) {
            (Operand::Literal(given), Seen::Value(got)) => given == got,
            _ => false,
        };
        let state = match value {
            ..0 => 0,
            0..=EXACT => 1 + value as usize,
            _ => (EXACT as usize - 1 + value.ilog2() as usize).min(STATES - 1),
        };
        (value <= EXACT || !operands.any(is_echo)).then_some(call.member.index() * STATES + state)
    })
}
