//! The lists that a test fills and reads itself, which is how many keep their tables of cases.

use super::interpreter::Interpreter;
use super::value::Value;
use crate::bytecode::class_file::Reference;
use crate::generate::sequence::Literal;

/// The class of every such list, should a step come to need it.
pub const LIST: &str = "java/util/ArrayList";
const ITERATOR: &str = "java/util/Iterator";

fn holding(class: &str, items: Vec<Value>) -> Value {
    let value = Value::object(class.into());
    if let Value::Object(object) = &value {
        object.borrow_mut().items = Some(items);
    }
    value
}

impl Interpreter<'_> {
    /// The result of a call that makes or uses a list whose items are known, if this is one.
    pub fn use_list(&mut self, callee: &Reference, arguments: &[Value]) -> Option<Value> {
        let simple = callee.class.rsplit('/').next()?;
        let in_table = self.recording.in_table;
        match (simple, &*callee.name, arguments) {
            ("ArrayList", "<init>", [Value::Object(list), given @ ..]) => {
                let items = match given {
                    [] | [Value::Literal(Literal::Int(_))] => Vec::new(),
                    given => given[0].elements()?,
                };
                list.borrow_mut().items = Some(items);
                Some(Value::Unknown)
            }
            ("Collections", "unmodifiableList", [list]) => Some(holding(LIST, list.elements()?)),
            ("Arrays", "asList", _) | ("List", "of", _) => listed(arguments),
            ("Stream" | "Arguments" | "Arrays", "of" | "arguments" | "stream", _) if in_table => {
                listed(arguments)
            }
            (_, "stream", [list]) if in_table => Some(holding(LIST, list.elements()?)),
            (_, "forEach", [list, Value::Lambda(lambda)]) => {
                for item in list.elements()? {
                    self.apply(lambda, &[item]);
                }
                Some(Value::Unknown)
            }
            (_, name, [Value::Object(list), given @ ..]) => {
                let mut list = list.borrow_mut();
                let items = list.items.as_mut()?;
                Some(match (name, given) {
                    ("add", [item]) => {
                        items.push(item.clone());
                        Value::int(1)
                    }
                    ("get", [index]) => items.get(index.as_int()? as usize)?.clone(),
                    ("size", []) => Value::int(items.len() as i32),
                    ("iterator", []) => holding(ITERATOR, items.iter().rev().cloned().collect()),
                    ("hasNext", []) => Value::int((!items.is_empty()).into()),
                    ("next", []) => items.pop()?,
                    _ => return None,
                })
            }
            _ => None,
        }
    }
}

/// The list of a call's arguments, which may be one array of them.
fn listed(arguments: &[Value]) -> Option<Value> {
    match arguments {
        [Value::Unknown | Value::Result(_)] => None,
        [array @ Value::Array(_)] => Some(holding(LIST, array.elements()?)),
        items => Some(holding(LIST, items.into())),
    }
}
