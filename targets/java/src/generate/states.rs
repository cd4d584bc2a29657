//! Marks for what getters give. They lead to states that take many calls to build, such as a counter
//! that must reach five, where the marks of the code show no progress on the way.

use super::api::{Api, MemberId, Scalar, TypeId};
use super::sequence::{Literal, Operand};
use super::test::{Seen, Test};

/// Each of the numbers up to this one is a state of its own. Larger ones go by powers of two.
const EXACT: i64 = 8;

/// The states of one getter.
const STATES: usize = 20;

/// The number of states in all. A getter has its states twice: on an object that the test has made,
/// and on a part of another, where they are harder to reach and lead to other code.
pub fn count(api: &Api) -> usize {
    2 * api.members.len() * STATES
}

/// Whether a member is a getter of a number or of an enum's constant.
pub fn is_shown_by(api: &Api, id: MemberId) -> bool {
    let is_countable = api[id].result.is_some_and(|ty| {
        api[ty].is_enum
            || matches!(
                api[ty].scalar,
                Some(Scalar::Int | Scalar::Long | Scalar::Double)
            )
    });
    is_countable && api[id].observes && api[id].name != "hashCode"
}

/// Whether a member is a getter of a part of its receiver.
pub fn gives_part(api: &Api, id: MemberId) -> bool {
    let is_part = |ty: TypeId| api[ty].is_own && !api[ty].is_enum && ty != api[id].owner;
    api[id].observes && api[id].result.is_some_and(is_part)
}

/// The states that a test shows.
pub fn shown<'a>(api: &'a Api, test: &'a Test) -> impl Iterator<Item = usize> + 'a {
    let calls = test.calls();
    let getters = calls.iter().filter(|call| is_shown_by(api, call.member));
    getters.filter_map(|call| {
        let value = match &call.seen {
            Seen::Value(Literal::Int(value)) => (*value).into(),
            Seen::Value(Literal::Long(value)) => *value,
            Seen::Value(Literal::Double(bits)) => f64::from_bits(*bits) as i64,
            Seen::Constant(name) => name.bytes().map(i64::from).sum::<i64>() % (EXACT + 1),
            _ => return None,
        };
        // A getter that gives back an argument shows nothing that was built.
        let is_echo = |operand: &Operand| match (operand, &call.seen) {
            (Operand::Literal(given), Seen::Value(got)) => given == got,
            _ => false,
        };
        if value > EXACT && calls.iter().flat_map(|call| &call.operands).any(is_echo) {
            return None;
        }
        let state = match value {
            ..0 => 0,
            0..=EXACT => 1 + value as usize,
            _ => (EXACT as usize - 1 + value.ilog2() as usize).min(STATES - 1),
        };
        let of_part = call
            .inputs()
            .any(|receiver| gives_part(api, calls[receiver].member));
        Some((2 * call.member.index() + usize::from(of_part)) * STATES + state)
    })
}
