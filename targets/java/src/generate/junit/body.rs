//! The statements of one test. They do what `Script.java` does with the same steps.

use super::names::Names;
use super::text;
use crate::generate::api::{Api, Member, Scalar, TypeId};
use crate::generate::sequence::{Action, Literal, Operand};
use crate::generate::test::{self, Call, Seen};
use std::collections::BTreeMap;

/// An expression longer than this gets a variable, even if it is used once.
const LONGEST_INLINE: usize = 70;

pub struct Body<'a, 'n> {
    api: &'a Api,
    calls: &'a [Call],
    names: &'a mut Names<'n>,
    /// How each step's result is written, once it has been.
    results: Vec<String>,
    /// How many variables there are with each stem.
    stems: BTreeMap<String, usize>,
    lines: Vec<String>,
}

impl<'a, 'n> Body<'a, 'n> {
    pub fn write(api: &'a Api, calls: &'a [Call], names: &'a mut Names<'n>) -> Vec<String> {
        let mut uses = vec![0; calls.len()];
        calls
            .iter()
            .flat_map(Call::inputs)
            .for_each(|input| uses[input] += 1);
        let mut body = Self {
            api,
            calls,
            names,
            results: Vec::new(),
            stems: BTreeMap::new(),
            lines: Vec::new(),
        };
        let inlined = body.inlined(&uses);
        // What waits to be written in place must become a variable if a later step does.
        let mut waiting: Vec<usize> = Vec::new();
        for (step, call) in calls.iter().enumerate() {
            let expression = body.expression(call);
            waiting.retain(|earlier| call.inputs().all(|input| input != *earlier));
            if inlined[step] && expression.len() <= LONGEST_INLINE {
                body.results.push(expression);
                waiting.push(step);
                continue;
            }
            for earlier in waiting.drain(..) {
                let expression = std::mem::take(&mut body.results[earlier]);
                body.results[earlier] = body.declare(&calls[earlier], &expression);
            }
            let result = body.statement(call, expression, uses[step] > 0);
            body.results.push(result);
        }
        body.lines
    }

    /// The steps that can be written in the place where they are used, with no change of order or type.
    fn inlined(&self, uses: &[usize]) -> Vec<bool> {
        let mut inlined = vec![false; self.calls.len()];
        // For each step, the first of those that are written within it.
        let mut starts: Vec<_> = (0..self.calls.len()).collect();
        for (step, call) in self.calls.iter().enumerate() {
            let user = &self.api[call.member];
            for input in call.inputs().collect::<Vec<_>>().into_iter().rev() {
                let (given, member) = (&self.calls[input], &self.api[self.calls[input].member]);
                let is_constant = member.action == Action::Get
                    && !member.has_receiver
                    && self.api[member.owner].is_enum;
                let is_literal = member.action == Action::Array && given.inputs().count() == 0;
                // A call's static type may be narrower than its member's, and have type arguments.
                let is_exact = matches!(member.action, Action::New | Action::Array);
                let takes_any = user.parameters.len() == 1
                    && (user.has_receiver || self.api[user.owner].name == "java.util.Arrays");
                let can_move =
                    is_constant || is_literal || (!call.threw() && (is_exact || takes_any));
                let is_silent = !given.checked || is_exact || is_constant;
                if input + 1 != starts[step]
                    || uses[input] > 1
                    || !can_move
                    || !is_silent
                    || member.has_open_result
                {
                    break;
                }
                (inlined[input], starts[step]) = (true, starts[input]);
            }
        }
        inlined
    }

    fn declare(&mut self, call: &Call, expression: &str) -> String {
        let ty = self.api[call.member].result.expect("only a value is used");
        let name = self.names.of(ty);
        let simple = name.rsplit('.').next().unwrap_or(&name).replace("[]", "s");
        let capitals = simple.chars().take_while(char::is_ascii_uppercase).count();
        let stem = simple[..capitals].to_ascii_lowercase() + &simple[capitals..];
        let stem = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let count = self.stems.entry(stem.to_owned()).or_default();
        *count += 1;
        let variable = format!("{stem}{count}");
        self.lines
            .push(format!("{name} {variable} = {expression};"));
        variable
    }

    /// Writes a step, and gives the variable that holds its result.
    fn statement(&mut self, call: &Call, expression: String, is_used: bool) -> String {
        let member = &self.api[call.member];
        let is_statement = !matches!(member.action, Action::Get | Action::Array | Action::Element);
        if let Seen::Threw(class, message) = &call.seen {
            let object = self.names.foreign("java.lang.Object");
            let attempt = if is_statement {
                expression
            } else {
                format!("{object} unused = {expression}")
            };
            self.expect_exception(&attempt, class, message.as_deref().filter(|_| call.checked));
            return String::new();
        }
        let is_new = matches!(member.action, Action::New | Action::Array);
        let is_asserted = call.checked && !is_new && call.seen != Seen::Returned;
        let needs_variable = is_used
            || if is_asserted {
                member.has_open_result
            } else {
                !is_statement
            };
        let value = if needs_variable {
            self.declare(call, &expression)
        } else {
            expression
        };
        if is_asserted {
            let assertion = self.assertion(member, &call.seen, &value);
            self.lines.push(assertion);
        } else if !needs_variable {
            self.lines.push(format!("{value};"));
        }
        value
    }

    /// Catching `Exception` compiles whatever is declared, and the class must match exactly.
    fn expect_exception(&mut self, attempt: &str, class: &str, message: Option<&str>) {
        let exception = self.names.foreign("java.lang.Exception");
        let simple = class.rsplit(['.', '$']).next().unwrap_or(class);
        let same_class = match self.names.by_name(class) {
            Some(name) => format!("{name}.class, thrown.getClass()"),
            None => format!("{}, thrown.getClass().getName()", text::string(class)),
        };
        self.lines.extend([
            "try {".to_owned(),
            format!("    {attempt};"),
            format!("    fail({});", text::string(&format!("expected {simple}"))),
            format!("}} catch ({exception} thrown) {{"),
            format!("    assertEquals({same_class});"),
        ]);
        let same_message = |it| {
            format!(
                "    assertEquals({}, thrown.getMessage());",
                text::string(it)
            )
        };
        self.lines.extend(message.map(same_message));
        self.lines.push("}".to_owned());
    }

    fn assertion(&mut self, member: &Member, seen: &Seen, value: &str) -> String {
        let ty = member.result.expect("only a value is asserted");
        let literal = match seen {
            Seen::Value(Literal::Null) => return format!("assertNull({value});"),
            Seen::Value(literal) => literal,
            Seen::Constant(name) => {
                return format!("assertEquals({}.{name}, {value});", self.names.of(ty));
            }
            _ => return format!("assertNotNull({value});"),
        };
        let (expected, is_primitive) = (self.literal(literal), self.api[ty].is_primitive);
        let real = match *literal {
            Literal::Float(bits) => Some((f32::from_bits(bits).into(), "0.0f")),
            Literal::Double(bits) => Some((f64::from_bits(bits), "0.0")),
            _ => None,
        };
        let class = self
            .api
            .boxed(test::scalar(literal).unwrap_or(Scalar::String));
        match (literal, real) {
            (Literal::String(_), _) => format!("assertEquals({expected}, {value});"),
            _ if !is_primitive => format!(
                "assertEquals({}.valueOf({expected}), {value});",
                self.names.of(class)
            ),
            (Literal::Boolean(true), _) => format!("assertTrue({value});"),
            (Literal::Boolean(false), _) => format!("assertFalse({value});"),
            (_, Some((real, delta))) if real != 0.0 && real.is_finite() => {
                format!("assertEquals({expected}, {value}, {delta});")
            }
            // Boxes tell the two zeros apart, and take NaN for itself in every JUnit.
            (_, Some(_)) => {
                let class = self.names.of(class);
                format!("assertEquals({class}.valueOf({expected}), {class}.valueOf({value}));")
            }
            _ => format!("assertEquals({expected}, {value});"),
        }
    }

    fn literal(&mut self, literal: &Literal) -> String {
        text::literal(literal, &mut |name| {
            self.names.by_name(name).unwrap_or_default()
        })
    }

    /// The static type of an operand, unless it is `null` or a class literal with its type argument.
    fn static_type(&self, operand: &Operand, wanted: TypeId) -> Option<TypeId> {
        match operand {
            Operand::Result(step) => self.api[self.calls[*step].member].result,
            Operand::Literal(Literal::Null | Literal::Class(_)) => None,
            Operand::Literal(_) if self.api[wanted].is_primitive => Some(wanted),
            Operand::Literal(literal) => test::scalar(literal).map(|it| self.api.boxed(it)),
        }
    }

    /// An operand, cast to `wanted` if it must be or, with `exact`, if its type is any other.
    fn operand(&mut self, operand: &Operand, wanted: TypeId, exact: bool) -> (String, bool) {
        let (api, given) = (self.api, self.static_type(operand, wanted));
        let value = match operand {
            Operand::Result(step) => self.results[*step].clone(),
            Operand::Literal(literal) => match (given, self.literal(literal)) {
                (Some(class), text)
                    if !api[class].is_primitive && api[class].scalar != Some(Scalar::String) =>
                {
                    format!("{}.valueOf({text})", self.names.of(class))
                }
                (_, text) => text,
            },
        };
        let (is_up, is_down) = given.map_or((true, false), |it| {
            (api.is_subtype(it, wanted), api.is_subtype(wanted, it))
        });
        if is_up && (is_down || !exact) {
            return (value, false);
        }
        let detour = if is_up || is_down {
            String::new()
        } else {
            format!("({}) ", self.names.foreign("java.lang.Object"))
        };
        (format!("({}) {detour}{value}", self.names.of(wanted)), true)
    }

    fn expression(&mut self, call: &Call) -> String {
        let member = &self.api[call.member];
        let (mut exact, mut operands) = (member.needs_casts, call.operands.iter());
        let target = match operands.by_ref().take(member.has_receiver.into()).next() {
            Some(receiver) => {
                // A subtype may add overloads.
                exact |= self.static_type(receiver, member.owner) != Some(member.owner);
                match self.operand(receiver, member.owner, !member.is_inherited) {
                    (text, is_cast) if is_cast || text.ends_with('}') => format!("({text})"),
                    (text, _) => text,
                }
            }
            None => self.names.of(member.owner),
        };
        exact &= self.api[member.owner].name != "java.util.Arrays" || member.name == "asList";
        exact &= matches!(member.action, Action::New | Action::Call | Action::Set);
        let first = usize::from(member.has_receiver);
        let argument = |(at, operand)| {
            self.operand(operand, member.parameter(first + at).ty, exact)
                .0
        };
        let (arguments, name) = (
            Vec::from_iter(operands.enumerate().map(argument)),
            &member.name,
        );
        let list = arguments.join(", ");
        match member.action {
            Action::New => format!("new {target}({list})"),
            Action::Call => format!("{target}.{name}({list})"),
            Action::Get => format!("{target}.{name}"),
            Action::Set => format!("{target}.{name} = {list}"),
            Action::Array => format!("new {target} {{{list}}}"),
            Action::Element => format!("{target}[{list}]"),
            Action::SetElement => format!("{target}[{}] = {}", arguments[0], arguments[1]),
        }
    }
}
