//! Calls and fields: those of the tests are followed, and those of the project and the JDK recorded.

use super::interpreter::{Interpreter, Stack};
use super::value::{Lambda, Value, descriptor_of, signature, type_name};
use crate::bytecode::class_file::{ClassFile, Reader, Reference};
use crate::bytecode::code::Instruction;
use crate::generate::sequence::{Action, Literal, Member};
use std::rc::Rc;

const GET_STATIC: u8 = 0xb2;
const PUT_STATIC: u8 = 0xb3;
const GET_FIELD: u8 = 0xb4;
const PUT_FIELD: u8 = 0xb5;
const INVOKE_SPECIAL: u8 = 0xb7;
const INVOKE_STATIC: u8 = 0xb8;
const INVOKE_DYNAMIC: u8 = 0xba;

/// The kinds of method handle that take no receiver (JVMS 5.4.3.5).
const STATIC_HANDLE: u8 = 6;
const CONSTRUCTOR_HANDLE: u8 = 8;

const CONSTRUCTOR: &str = "<init>";
const OBJECT: &str = "Ljava/lang/Object;";

/// How a call finds its method.
#[derive(Clone, Copy, PartialEq)]
enum Dispatch {
    Static,
    /// In the class that it names.
    Special,
    /// In the class of its receiver.
    Virtual,
}

impl Interpreter<'_> {
    /// `getstatic`, `putstatic`, `getfield` and `putfield`.
    pub fn use_field(
        &mut self,
        class: &ClassFile,
        instruction: &Instruction<'_>,
        stack: &mut Stack,
    ) -> Option<()> {
        let (opcode, field) = (
            instruction.opcode(),
            class.pool.reference(instruction.constant()),
        );
        let stores = matches!(opcode, PUT_STATIC | PUT_FIELD);
        let stored = stores.then(|| stack.pop_typed(&field.descriptor)).flatten();
        let stored = stored.map(|value| value.typed(&field.descriptor));
        let receiver = matches!(opcode, GET_FIELD | PUT_FIELD)
            .then(|| stack.pop())
            .flatten();
        let access = |slot: &mut Value| {
            *slot = stored.clone().unwrap_or_else(|| slot.clone());
            slot.clone()
        };
        let zero = Value::zero(&field.descriptor);
        let value = match (self.world.owner(&field.class, &field.name), &receiver) {
            (Some(owner), _) if matches!(opcode, GET_STATIC | PUT_STATIC) => {
                self.initialise(owner);
                access(
                    self.statics
                        .entry((owner.name(), field.name))
                        .or_insert(zero),
                )
            }
            (Some(_), Some(Value::Object(object))) => {
                access(object.borrow_mut().fields.entry(field.name).or_insert(zero))
            }
            (Some(_), _) => Value::Unknown,
            (None, _) => {
                let operands: Vec<Value> = receiver.into_iter().chain(stored).collect();
                let action = if stores { Action::Set } else { Action::Get };
                let step = self.record(action, &field, &operands);
                step.map_or(Value::Unknown, Value::Result)
            }
        };
        stack.push_typed(value, if stores { "V" } else { &field.descriptor });
        Some(())
    }

    /// The five `invoke` instructions.
    pub fn invoke(
        &mut self,
        class: &ClassFile,
        instruction: &Instruction<'_>,
        stack: &mut Stack,
    ) -> Option<()> {
        let (opcode, callee) = (
            instruction.opcode(),
            class.pool.reference(instruction.constant()),
        );
        let (parameters, result) = signature(&callee.descriptor);
        let mut arguments = Vec::new();
        for parameter in parameters.iter().rev() {
            arguments.push(stack.pop_typed(parameter)?.typed(parameter));
        }
        if !matches!(opcode, INVOKE_STATIC | INVOKE_DYNAMIC) {
            arguments.push(stack.pop()?);
        }
        arguments.reverse();
        let value = match opcode {
            INVOKE_DYNAMIC => link(class, instruction.constant(), arguments).unwrap_or_default(),
            INVOKE_STATIC => self.call(&callee, Dispatch::Static, arguments),
            INVOKE_SPECIAL => self.call(&callee, Dispatch::Special, arguments),
            _ => self.call(&callee, Dispatch::Virtual, arguments),
        };
        stack.push_typed(value, result);
        Some(())
    }

    fn call(&mut self, callee: &Reference, dispatch: Dispatch, arguments: Vec<Value>) -> Value {
        let class = match arguments.first().filter(|_| dispatch == Dispatch::Virtual) {
            Some(Value::Lambda(lambda)) => return self.apply(lambda, &arguments[1..]),
            Some(Value::Object(object)) => object.borrow().class.clone(),
            _ => callee.class.clone(),
        };
        if let Some(method) = self.world.method(&class, &callee.name, &callee.descriptor) {
            return self.execute(method, arguments);
        }
        if let Some(value) =
            evaluate(callee, &arguments).or_else(|| self.use_list(callee, &arguments))
        {
            return value;
        }
        if callee.name == CONSTRUCTOR {
            // An object of the tests' own class has no stand-in, unless it extends something useful.
            if let [Value::Object(object), arguments @ ..] = &arguments[..]
                && (callee.class != "java/lang/Object" || object.borrow().class == callee.class)
            {
                let step = self.record(Action::New, callee, arguments);
                object.borrow_mut().step = step;
            }
            return Value::Unknown;
        }
        if !self.is_recorded(&self.world.outside(&callee.class)) {
            return self.assertion(callee, &arguments);
        }
        let step = self.record(Action::Call, callee, &arguments);
        step.map_or(Value::Unknown, Value::Result)
    }

    /// Calls a lambda.
    pub fn apply(&mut self, lambda: &Lambda, arguments: &[Value]) -> Value {
        let (target, arguments) = (&lambda.target, [&lambda.captured, arguments].concat());
        if target.name == CONSTRUCTOR {
            let object = Value::object(target.class.clone());
            self.call(
                target,
                Dispatch::Special,
                [vec![object.clone()], arguments].concat(),
            );
            return object;
        }
        // A lambda's body is private, and a subclass may have another of the same name.
        let dispatch = match lambda.has_receiver {
            true if target.name.starts_with("lambda$") => Dispatch::Special,
            true => Dispatch::Virtual,
            false => Dispatch::Static,
        };
        self.call(target, dispatch, arguments)
    }

    /// Of a call to a library such as JUnit, keeps what would run the project's code.
    fn assertion(&mut self, callee: &Reference, arguments: &[Value]) -> Value {
        let lists = arguments
            .iter()
            .map(|it| it.elements().unwrap_or_else(|| vec![it.clone()]));
        let mut result = Value::Unknown;
        for argument in lists.flatten() {
            if let Value::Lambda(lambda) = argument {
                result = self.apply(&lambda, &[]);
            }
        }
        let parameters = signature(&callee.descriptor).0;
        let compared = arguments.iter().zip(parameters).filter(|it| it.1 == OBJECT);
        let compared: Vec<Value> = compared.map(|it| it.0.clone()).collect();
        if callee.name.ends_with("Equals")
            && let [Value::Result(_) | Value::Object(_), _] = compared[..]
        {
            let equals = Reference {
                class: "java/lang/Object".into(),
                name: "equals".into(),
                descriptor: format!("({OBJECT})Z"),
            };
            self.record(Action::Call, &equals, &compared);
        }
        // `assertThrows` gives the exception, and not what its lambda would have.
        if callee.name.starts_with("assertThrows") {
            Value::Unknown
        } else {
            result
        }
    }

    fn is_recorded(&self, class: &str) -> bool {
        self.world.is_project(class) || class.starts_with("java/")
    }

    fn record(&mut self, action: Action, member: &Reference, operands: &[Value]) -> Option<usize> {
        let class = self.world.outside(&member.class);
        let (descriptor, (parameters, returned)) =
            (descriptor_of(&class), signature(&member.descriptor));
        let (name, result) = match action {
            Action::New => ("", &*descriptor),
            Action::Call => (&*member.name, returned),
            _ => (&*member.name, &*member.descriptor),
        };
        let member = self.is_recorded(&class).then(|| Member {
            class: type_name(&descriptor),
            name: name.into(),
            parameters: parameters.into_iter().map(type_name).collect(),
        })?;
        (self.recording).add(
            action,
            member,
            operands,
            result,
            self.world.is_project(&class),
        )
    }
}

/// The result of a library's method that needs no step.
fn evaluate(callee: &Reference, arguments: &[Value]) -> Option<Value> {
    let boxes = [
        "Boolean",
        "Byte",
        "Character",
        "Short",
        "Integer",
        "Long",
        "Float",
        "Double",
    ];
    let simple = callee.class.rsplit('/').next()?;
    let is_box = callee.class.starts_with("java/lang/") && boxes.contains(&simple);
    match (&*callee.name, arguments) {
        ("valueOf", [Value::Literal(Literal::String(_))]) => None,
        (name, [value @ Value::Literal(_)])
            if is_box && (name == "valueOf" || name.ends_with("Value")) =>
        {
            Some(value.clone())
        }
        ("requireNonNull", [value, ..]) if simple == "Objects" => Some(value.clone()),
        ("clone", [value @ Value::Array(array)]) if array.borrow().step.is_none() => Some(
            Value::array(array.borrow().descriptor.clone(), value.elements()?),
        ),
        _ => None,
    }
}

/// What an `invokedynamic` gives, if it makes a lambda or joins known values to a string.
fn link(class: &ClassFile, site: u16, arguments: Vec<Value>) -> Option<Value> {
    let pool = &class.pool;
    let table = &class.attributes[class.find(&class.attributes, "BootstrapMethods")?];
    let mut table =
        Reader(&table.content).list(|it| it.u16().and_then(|_| it.list(Reader::u16)))?;
    let constants = table.get_mut(usize::from(Reader(pool.entry(site).get(1..)?).u16()?))?;
    if let Value::Literal(Literal::String(recipe)) = Value::constant(pool, *constants.first()?) {
        let mut parts = recipe.split('\u{1}');
        let mut text = parts.next()?.to_owned();
        for (argument, part) in arguments.iter().zip(parts) {
            text += &(spell(argument)? + part);
        }
        // A loop that doubles a string would soon fill the memory.
        return (text.len() <= 4096).then(|| Value::Literal(Literal::String(text.into())));
    }
    let &[15, kind, high, low] = pool.entry(*constants.get(1)?) else {
        return None;
    };
    Some(Value::Lambda(Rc::new(Lambda {
        target: pool.reference(u16::from_be_bytes([high, low])),
        has_receiver: !matches!(kind, STATIC_HANDLE | CONSTRUCTOR_HANDLE),
        captured: arguments,
    })))
}

/// A value as Java would join it to a string.
fn spell(value: &Value) -> Option<String> {
    match value {
        Value::Literal(Literal::String(text)) => Some(text.to_string()),
        Value::Literal(Literal::Null) => Some("null".into()),
        Value::Literal(Literal::Boolean(value)) => Some(value.to_string()),
        Value::Literal(Literal::Char(unit)) => String::from_utf16(&[*unit]).ok(),
        Value::Literal(Literal::Long(value)) => Some(value.to_string()),
        _ => value.as_int().map(|value| value.to_string()),
    }
}
