//! Inserts instructions into a method, and moves every offset that follows.

use super::class_file::{Attribute, Pool, Reader, put, put_attributes};
use super::opcode::{INCREMENT, LOOKUP_SWITCH, TABLE_SWITCH, WIDE};

/// The most that an inserted sequence pushes.
const EXTRA_STACK: u16 = 3;

/// One instruction of the original.
pub struct Instruction<'a> {
    pub offset: usize,
    pub bytes: &'a [u8],
}

impl Instruction<'_> {
    pub fn opcode(&self) -> u8 {
        self.bytes[0]
    }

    /// The index of the constant that it names.
    pub fn constant(&self) -> u16 {
        Reader(&self.bytes[1..]).u16().unwrap_or(0)
    }

    pub fn jumps_back(&self) -> bool {
        self.distances().iter().any(|&(_, distance)| distance <= 0)
    }

    fn is_switch(&self) -> bool {
        matches!(self.opcode(), TABLE_SWITCH | LOOKUP_SWITCH)
    }

    fn is_short_jump(&self) -> bool {
        matches!(self.opcode(), 0x99..=0xa8 | 0xc6 | 0xc7)
    }

    /// Where each distance that it can jump is written, and that distance.
    pub fn distances(&self) -> Vec<(usize, i32)> {
        let table = 1 + padding(self.offset);
        let places = match self.opcode() {
            _ if self.is_short_jump() => return vec![(1, (self.constant() as i16).into())],
            0xc8 | 0xc9 => vec![1],
            TABLE_SWITCH => [table]
                .into_iter()
                .chain((table + 12..self.bytes.len()).step_by(4))
                .collect(),
            LOOKUP_SWITCH => [table]
                .into_iter()
                .chain((table + 12..self.bytes.len()).step_by(8))
                .collect(),
            _ => Vec::new(),
        };
        places
            .into_iter()
            .map(|at| (at, Reader(&self.bytes[at..]).i32().unwrap_or(0)))
            .collect()
    }
}

fn padding(offset: usize) -> usize {
    3 - offset % 4
}

fn length(code: &[u8], offset: usize) -> Option<usize> {
    let table = 1 + padding(offset);
    let number = |at: usize| {
        Reader(code.get(offset + table + at..)?)
            .i32()
            .map(i64::from)
    };
    Some(match code[offset] {
        0x10 | 0x12 | 0x15..=0x19 | 0x36..=0x3a | 0xa9 | 0xbc => 2,
        0x11
        | 0x13
        | 0x14
        | INCREMENT
        | 0x99..=0xa8
        | 0xb2..=0xb8
        | 0xbb
        | 0xbd
        | 0xc0
        | 0xc1
        | 0xc6
        | 0xc7 => 3,
        0xc5 => 4,
        0xb9 | 0xba | 0xc8 | 0xc9 => 5,
        WIDE if *code.get(offset + 1)? == INCREMENT => 6,
        WIDE => 4,
        TABLE_SWITCH => table + 12 + 4 * usize::try_from(number(8)? - number(4)? + 1).ok()?,
        LOOKUP_SWITCH => table + 8 + 8 * usize::try_from(number(4)?).ok()?,
        _ => 1,
    })
}

/// What becomes of one instruction. Nothing put in may jump.
#[derive(Default)]
pub struct Rewrite {
    pub before: Vec<u8>,
    pub instead: Option<Vec<u8>>,
}

/// The content of a `Code` attribute.
pub struct Code<'a> {
    max_stack: u16,
    max_locals: u16,
    size: usize,
    pub instructions: Vec<Instruction<'a>>,
    handlers: Vec<[u16; 4]>,
    attributes: Vec<Attribute>,
}

impl<'a> Code<'a> {
    pub fn read(content: &'a [u8]) -> Option<Self> {
        let reader = &mut Reader(content);
        let (max_stack, max_locals, size) = (reader.u16()?, reader.u16()?, reader.i32()? as usize);
        let (code, mut instructions, mut offset) = (reader.bytes(size)?, Vec::new(), 0);
        while offset < size {
            let bytes = code.get(offset..offset + length(code, offset)?)?;
            instructions.push(Instruction { offset, bytes });
            offset += bytes.len();
        }
        let handlers = reader
            .list(|reader| Some([reader.u16()?, reader.u16()?, reader.u16()?, reader.u16()?]))?;
        Some(Self {
            max_stack,
            max_locals,
            size,
            instructions,
            handlers,
            attributes: reader.attributes()?,
        })
    }

    /// A method that only returns.
    pub fn empty() -> Vec<u8> {
        vec![0, 0, 0, 0, 0, 0, 0, 1, 0xb1, 0, 0, 0, 0]
    }

    /// The source line of its last numbered instruction.
    pub fn line(&self, pool: &Pool) -> Option<u16> {
        let table = self
            .attributes
            .iter()
            .find(|attribute| pool.text(attribute.name) == "LineNumberTable")?;
        Reader(&table.content)
            .list(|reader| reader.u16().and(reader.u16()))?
            .first()
            .copied()
    }

    /// The new content, or `None` if the method or one of its jumps has grown too long.
    pub fn write(&self, pool: &Pool, prologue: &[u8], rewrites: &[Rewrite]) -> Option<Vec<u8>> {
        // A jump to an instruction lands on what is put before it.
        let mut moved = vec![0; self.size + 1];
        let mut code = prologue.to_vec();
        let mut places = Vec::new();
        for (instruction, rewrite) in self.instructions.iter().zip(rewrites) {
            moved[instruction.offset] = u16::try_from(code.len()).ok()?;
            code.extend(&rewrite.before);
            let start = code.len();
            if instruction.is_switch() {
                code.push(instruction.opcode());
                code.resize(start + 1 + padding(start), 0);
                code.extend(&instruction.bytes[1 + padding(instruction.offset)..]);
            } else {
                code.extend(rewrite.instead.as_deref().unwrap_or(instruction.bytes));
            }
            places.push(start..code.len());
        }
        moved[self.size] = u16::try_from(code.len()).ok()?;
        for (instruction, place) in self.instructions.iter().zip(places) {
            for (at, distance) in instruction.distances() {
                let target =
                    moved.get(instruction.offset.checked_add_signed(distance as isize)?)?;
                let distance = i32::from(*target) - place.start as i32;
                let at = place.end + at - instruction.bytes.len();
                if instruction.is_short_jump() {
                    code[at..at + 2].copy_from_slice(&i16::try_from(distance).ok()?.to_be_bytes());
                } else {
                    code[at..at + 4].copy_from_slice(&distance.to_be_bytes());
                }
            }
        }

        let moved = |offset: u16| moved.get(usize::from(offset)).copied();
        let mut out = Vec::new();
        put(
            &mut out,
            &[
                self.max_stack.checked_add(EXTRA_STACK)?,
                self.max_locals,
                0,
                code.len() as u16,
            ],
        );
        out.extend(code);
        put(&mut out, &[self.handlers.len() as u16]);
        for &[start, end, handler, class] in &self.handlers {
            put(
                &mut out,
                &[moved(start)?, moved(end)?, moved(handler)?, class],
            );
        }
        let mut attributes = Vec::new();
        for Attribute { name, content } in &self.attributes {
            let content = match pool.text(*name).as_str() {
                "StackMapTable" => move_frames(content, &moved)?,
                "LineNumberTable" => move_table(content, false, &moved)?,
                "LocalVariableTable" | "LocalVariableTypeTable" => {
                    move_table(content, true, &moved)?
                }
                // Only annotations inside the code are left, which no program can read.
                _ => continue,
            };
            attributes.push(Attribute {
                name: *name,
                content,
            });
        }
        put_attributes(&mut out, &attributes);
        Some(out)
    }
}

type Moved<'a> = &'a dyn Fn(u16) -> Option<u16>;

/// Moves a table of lines, or of variables, whose rows have a length as well.
fn move_table(content: &[u8], variables: bool, moved: Moved<'_>) -> Option<Vec<u8>> {
    let mut out = content.get(..2)?.to_vec();
    Reader(content).list(|reader| {
        let old = reader.u16()?;
        let start = if old == 0 { 0 } else { moved(old)? };
        put(&mut out, &[start]);
        if variables {
            put(&mut out, &[moved(old + reader.u16()?)? - start]);
        }
        out.extend(reader.bytes(if variables { 6 } else { 2 })?);
        Some(())
    })?;
    Some(out)
}

/// Moves the verifier's frames (JVMS 4.7.4). Each is written in the form with room for any distance.
fn move_frames(content: &[u8], moved: Moved<'_>) -> Option<Vec<u8>> {
    let mut out = content.get(..2)?.to_vec();
    let (mut old_next, mut new_next) = (0, 0);
    Reader(content).list(|reader| {
        let (kind, distance) = match reader.u8()? {
            kind @ 0..=63 => (251, kind.into()),
            kind @ 64..=127 => (247, (kind - 64).into()),
            kind => (kind, reader.u16()?),
        };
        let new = moved(old_next + distance)?;
        out.push(kind);
        put(&mut out, &[new.checked_sub(new_next)?]);
        (old_next, new_next) = (old_next + distance + 1, new + 1);
        match kind {
            247 => move_types(reader, 1, &mut out, moved),
            252..=254 => move_types(reader, (kind - 251).into(), &mut out, moved),
            255 => (0..2).try_for_each(|_| {
                let count = reader.u16()?;
                put(&mut out, &[count]);
                move_types(reader, count, &mut out, moved)
            }),
            _ => Some(()),
        }
    })?;
    Some(out)
}

fn move_types(
    reader: &mut Reader<'_>,
    count: u16,
    out: &mut Vec<u8>,
    moved: Moved<'_>,
) -> Option<()> {
    const OBJECT: u8 = 7;
    const UNINITIALISED: u8 = 8;
    for _ in 0..count {
        let tag = reader.u8()?;
        out.push(tag);
        match tag {
            OBJECT => put(out, &[reader.u16()?]),
            UNINITIALISED => put(out, &[moved(reader.u16()?)?]),
            _ => {}
        }
    }
    Some(())
}
