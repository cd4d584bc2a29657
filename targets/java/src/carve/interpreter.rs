//! Runs the methods of the tests' own classes on what is known of their values (JVMS 6.5).

use super::arithmetic;
use super::classes::{Method, World};
use super::control::Path;
use super::recording::Recording;
use super::value::{Value, descriptor_of, signature, width};
use crate::bytecode::class_file::{ClassFile, Reader, STATIC};
use crate::bytecode::code::{Code, Instruction};
use crate::generate::sequence::{Action, Literal};
use rustc_hash::{FxHashMap, FxHashSet};

/// The most instructions that one run of a test gets, and its deepest calls.
const FUEL: u32 = 50_000;
const MAX_DEPTH: u32 = 16;

/// The longest array whose elements are known.
const MAX_ARRAY: usize = 1024;

/// The descriptors of what `iaload` to `saload` read. Loads, stores and returns use the first five.
const ELEMENTS: [&str; 8] = ["I", "J", "F", "D", "Ljava/lang/Object;", "B", "C", "S"];

/// An operand stack.
#[derive(Clone, Default)]
pub struct Stack(Vec<Value>);

impl Stack {
    pub fn pop(&mut self) -> Option<Value> {
        self.0.pop()
    }

    pub fn pop_typed(&mut self, descriptor: &str) -> Option<Value> {
        self.take(width(descriptor))?.into_iter().next()
    }

    pub fn push_typed(&mut self, value: Value, descriptor: &str) {
        let slots = [value, Value::Unknown].into_iter();
        self.0.extend(slots.take(width(descriptor)));
    }

    fn take(&mut self, slots: usize) -> Option<Vec<Value>> {
        Some(self.0.split_off(self.0.len().checked_sub(slots)?))
    }
}

/// The state of one run of a test.
pub struct Interpreter<'a> {
    pub world: &'a World,
    pub recording: Recording,
    /// The static fields of the tests' classes, by class and name.
    pub statics: FxHashMap<(String, String), Value>,
    initialised: FxHashSet<String>,
    fuel: u32,
    depth: u32,
}

#[derive(Default)]
struct Frame {
    stack: Stack,
    locals: FxHashMap<u16, Value>,
}

impl<'a> Interpreter<'a> {
    pub fn new(world: &'a World) -> Self {
        Self {
            world,
            recording: Recording::default(),
            statics: FxHashMap::default(),
            initialised: FxHashSet::default(),
            fuel: FUEL,
            depth: 0,
        }
    }

    /// Runs a method that returns the rows of a parameterised test.
    pub fn tabulate(&mut self, source: Method<'_>) -> Value {
        self.recording.in_table = true;
        let rows = self.execute(source, Vec::new());
        self.recording.in_table = false;
        rows
    }

    /// Runs a class's static initialiser, once.
    pub fn initialise(&mut self, class: &ClassFile) {
        if self.initialised.insert(class.name()) {
            let mut methods = class.methods.iter().map(|member| Method { class, member });
            if let Some(initialiser) = methods.find(|method| method.is("<clinit>")) {
                self.execute(initialiser, Vec::new());
            }
        }
    }

    /// Runs a method, whose receiver is the first argument. Arguments that are left out are unknown.
    pub fn execute(&mut self, method: Method<'_>, arguments: Vec<Value>) -> Value {
        let (descriptor, mut frame, mut slot) = (method.descriptor(), Frame::default(), 0);
        let receiver = (method.member.access & STATIC == 0).then_some(1);
        let widths = signature(&descriptor).0.into_iter().map(width);
        for (argument, width) in arguments
            .into_iter()
            .zip(receiver.into_iter().chain(widths))
        {
            frame.locals.insert(slot, argument);
            slot += width as u16;
        }
        self.depth += 1;
        let result = (self.depth <= MAX_DEPTH).then(|| self.run(method, frame));
        self.depth -= 1;
        result.flatten().unwrap_or_default()
    }

    fn run(&mut self, method: Method<'_>, mut frame: Frame) -> Option<Value> {
        let instructions = Code::read(method.code()?)?.instructions;
        let (mut next, mut path) = (0, Path::default());
        while !self.recording.is_full() {
            self.fuel = self.fuel.checked_sub(1)?;
            let instruction = instructions.get(next)?;
            next += 1;
            match instruction.opcode() {
                // ireturn to areturn, return
                opcode @ 0xac..=0xb0 => {
                    return frame.stack.pop_typed(ELEMENTS[usize::from(opcode - 0xac)]);
                }
                0xb1 => return None,
                0x99..=0xab | 0xbf | 0xc6..=0xc9 => {
                    let offset = path.follow(instruction, &mut frame.stack)?;
                    next = instructions.partition_point(|it| it.offset < offset);
                }
                0x15..=0x2d | 0x36..=0x4e | 0x84 | 0xc4 => frame.use_local(instruction.bytes)?,
                0x60..=0x98 => arithmetic::execute(instruction.opcode(), &mut frame.stack)?,
                0xb2..=0xb5 => self.use_field(method.class, instruction, &mut frame.stack)?,
                0xb6..=0xba => self.invoke(method.class, instruction, &mut frame.stack)?,
                0x2e..=0x35 | 0x4f..=0x56 => {
                    self.use_element(instruction.opcode(), &mut frame.stack)?
                }
                _ => use_stack(method.class, instruction, &mut frame.stack)?,
            }
        }
        None
    }

    /// `iaload` to `saload`, and `iastore` to `sastore`.
    fn use_element(&mut self, opcode: u8, stack: &mut Stack) -> Option<()> {
        let stores = opcode >= 0x4f;
        let element = ELEMENTS[usize::from(opcode - if stores { 0x4f } else { 0x2e })];
        let stored = stores.then(|| stack.pop_typed(element)).flatten();
        let (index, array) = (stack.pop()?.typed("I"), stack.pop()?);
        let mut descriptor = format!("[{element}");
        let mut known = None;
        if let Value::Array(array) = &array {
            let mut array = array.borrow_mut();
            descriptor.clone_from(&array.descriptor);
            let is_own = array.step.is_none();
            let slot = index
                .as_int()
                .and_then(|at| array.elements.get_mut(at as usize));
            known = slot.filter(|_| is_own).map(|slot| {
                *slot = stored.clone().unwrap_or_else(|| slot.clone());
                slot.clone()
            });
        }
        let value = known.or_else(|| {
            let action = if stores {
                Action::SetElement
            } else {
                Action::Element
            };
            let stored = stored.map(|value| value.typed(&descriptor[1..]));
            let operands: Vec<Value> = [array, index].into_iter().chain(stored).collect();
            let step = self.recording.add_on_array(action, &descriptor, &operands);
            step.map(Value::Result)
        });
        stack.push_typed(
            value.unwrap_or_default(),
            if stores { "V" } else { element },
        );
        Some(())
    }
}

impl Frame {
    /// The loads and stores, and `iinc`, with or without `wide`.
    fn use_local(&mut self, bytes: &[u8]) -> Option<()> {
        let reader = &mut Reader(bytes);
        let wide = bytes[0] == 0xc4;
        let opcode = *reader.bytes(1 + usize::from(wide))?.last()?;
        let mut operand = || {
            if wide {
                reader.u16()
            } else {
                reader.u8().map(u16::from)
            }
        };
        let (kind, slot) = match opcode {
            0x15..=0x19 => (opcode - 0x15, operand()?),
            0x1a..=0x2d => ((opcode - 0x1a) / 4, u16::from(opcode - 0x1a) % 4),
            0x36..=0x3a => (opcode - 0x36, operand()?),
            0x3b..=0x4e => ((opcode - 0x3b) / 4, u16::from(opcode - 0x3b) % 4),
            0x84 => {
                let (local, step) = (self.locals.entry(operand()?).or_default(), operand()?);
                let step = if wide {
                    (step as i16).into()
                } else {
                    (step as i8).into()
                };
                let sum = local.as_int().map(|value| value.wrapping_add(step));
                *local = sum.map_or(Value::Unknown, Value::int);
                return Some(());
            }
            _ => return None,
        };
        let (local, descriptor) = (
            self.locals.entry(slot).or_default(),
            ELEMENTS[usize::from(kind)],
        );
        if opcode < 0x36 {
            self.stack.push_typed(local.clone(), descriptor);
        } else {
            *local = self.stack.pop_typed(descriptor)?;
        }
        Some(())
    }
}

/// The instructions that need nothing but the stack and the constant pool.
fn use_stack(class: &ClassFile, instruction: &Instruction<'_>, stack: &mut Stack) -> Option<()> {
    let (opcode, index) = (instruction.opcode(), instruction.constant());
    let (literal, byte) = (Value::Literal, *instruction.bytes.last()?);
    let (value, descriptor) = match opcode {
        // nop, checkcast
        0x00 | 0xc0 => return Some(()),
        // From aconst_null to ldc2_w.
        0x01 => (literal(Literal::Null), "L"),
        0x02..=0x08 => (Value::int(i32::from(opcode) - 0x03), "I"),
        0x09 | 0x0a => (literal(Literal::Long((opcode - 0x09).into())), "J"),
        0x0b..=0x0d => (
            literal(Literal::Float(f32::from(opcode - 0x0b).to_bits())),
            "F",
        ),
        0x0e | 0x0f => (
            literal(Literal::Double(f64::from(opcode - 0x0e).to_bits())),
            "D",
        ),
        0x10 => (Value::int((byte as i8).into()), "I"),
        0x11 => (Value::int((index as i16).into()), "I"),
        0x12 => (Value::constant(&class.pool, byte.into()), "L"),
        0x13 => (Value::constant(&class.pool, index), "L"),
        0x14 => (Value::constant(&class.pool, index), "J"),
        // pop, pop2, monitorenter, monitorexit
        0x57 | 0x58 | 0xc2 | 0xc3 => return stack.take(1 + usize::from(opcode == 0x58)).map(drop),
        // From dup to dup2_x2, and swap.
        0x59..=0x5f => {
            let (copied, passed) = match usize::from(opcode - 0x59) {
                6 => (1, 1),
                form => (form / 3 + 1, form % 3),
            };
            let (top, below) = (stack.take(copied)?, stack.take(passed)?);
            stack.0.extend(top.iter().cloned().chain(below));
            stack.0.extend(top.into_iter().filter(|_| opcode != 0x5f));
            return Some(());
        }
        // new, newarray, anewarray, multianewarray
        0xbb => (Value::object(class.pool.class_name(index)), "L"),
        0xbc => {
            let element = "ZCFDBSIJ".chars().nth(usize::from(byte).checked_sub(4)?)?;
            (
                new_array(&format!("[{element}"), &stack.take(1)?, MAX_ARRAY),
                "L",
            )
        }
        0xbd => {
            let element = descriptor_of(&class.pool.class_name(index));
            (
                new_array(&format!("[{element}"), &stack.take(1)?, MAX_ARRAY),
                "L",
            )
        }
        0xc5 => {
            let lengths = stack.take(byte.into())?;
            (
                new_array(&class.pool.class_name(index), &lengths, MAX_ARRAY),
                "L",
            )
        }
        // arraylength
        0xbe => match stack.pop()? {
            Value::Array(array) => (Value::int(array.borrow().elements.len() as i32), "I"),
            _ => (Value::Unknown, "I"),
        },
        // instanceof
        0xc1 => (stack.pop().map(|_| Value::Unknown)?, "I"),
        _ => return None,
    };
    stack.push_typed(value, descriptor);
    Some(())
}

/// An array with these lengths, unless it would have more than `most` elements.
fn new_array(descriptor: &str, lengths: &[Value], most: usize) -> Value {
    let Some((length, inner)) = lengths.split_first() else {
        return Value::zero(descriptor);
    };
    match length.as_int().map(|length| length as usize) {
        Some(length) if length <= most => {
            let element = |_| new_array(&descriptor[1..], inner, most / length);
            Value::array(descriptor.into(), (0..length).map(element).collect())
        }
        _ => Value::Unknown,
    }
}
