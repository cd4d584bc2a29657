//! Rewrites one class for the worker.

use super::class_file::{
    Attribute, ClassFile, FIELD, FINAL, Member, PRIVATE, Pool, STATIC, SYNTHETIC,
};
use super::code::{Code, Instruction, Rewrite};
use super::effects;
use super::opcode::{
    DUP, GET_STATIC, INT_TO_LONG, INVOKE_DYNAMIC, INVOKE_INTERFACE, INVOKE_STATIC, INVOKE_VIRTUAL,
    NOP, PUSH_SHORT, PUT_STATIC, RETURN,
};
use super::statics::Statics;
use crate::weaving;

const SITES: &str = "homhunt/runtime/Sites";
const GUARD: &str = "homhunt/runtime/Guard";
const STATICS: &str = "homhunt/runtime/Statics";

/// A method, or a constant pool, that has outgrown the format.
pub struct TooLarge {
    pub line: Option<u16>,
}

/// Adds steps, reports of exits and files, and the operations that `Sites.java` leaves native. With
/// `renews`, the class can also be initialised again.
pub fn instrument(
    original: &ClassFile,
    statics: &Statics,
    renews: bool,
) -> Result<Vec<u8>, TooLarge> {
    let mut class = original.clone();
    let name = class.name();
    let own = statics.number(&name).filter(|_| renews);
    let mut rewriter = Rewriter {
        pool: original.pool.clone(),
        statics,
        renews,
        refers_to_writers: original
            .pool
            .handles()
            .any(|call| !statics.knows(&call.class) && effects::writes_files(&call)),
        in_compound: false,
    };
    let renewable = own.filter(|_| !statics.is_pinned(&name));
    let is_initialiser = |method: &Member| original.pool.text(method.name) == "<clinit>";
    let mut initialiser = class.methods.iter().position(is_initialiser);
    if renewable.is_some() && initialiser.is_none() {
        initialiser = Some(class.methods.len());
        class
            .methods
            .push(rewriter.method("<clinit>", Code::empty()));
    }

    for (index, method) in class.methods.iter_mut().enumerate() {
        let code = method
            .attributes
            .iter_mut()
            .find(|attribute| rewriter.pool.text(attribute.name) == "Code");
        let Some(Attribute { content, .. }) = code else {
            continue;
        };
        let (mut prologue, mut epilogue, mut ready) = (Vec::new(), Vec::new(), None);
        if initialiser != Some(index) {
            prologue = rewriter.call(GUARD, "step", "()V");
            if renews
                && (method.access & STATIC != 0 || original.pool.text(method.name) == "<init>")
            {
                ready = statics.guard(&name);
                prologue.extend(
                    ready
                        .map(|number| rewriter.statics("use", number))
                        .unwrap_or_default(),
                );
            }
        } else if renewable.is_some() {
            (prologue, ready) = (rewriter.clear_fields(original), renewable);
            method.name = rewriter.pool.add_text("$homhunt$initialise");
            method.access = PRIVATE | STATIC | SYNTHETIC;
        } else if let Some(number) = own {
            prologue = rewriter.statics("beginPinned", number);
            epilogue = rewriter.statics("endPinned", number);
        }
        *content = rewriter.code(content, &prologue, &epilogue, ready)?;
    }

    if let Some(number) = renewable {
        let load = rewriter.statics("load", number);
        let code = rewriter.code(&Code::empty(), &load, &[], None)?;
        class.methods.push(rewriter.method("<clinit>", code));
        let state = class
            .fields
            .iter_mut()
            .filter(|field| original.is_state(field));
        state.for_each(|field| field.access &= !FINAL);
    }
    class.pool = rewriter.pool;
    class.write().ok_or(TooLarge { line: None })
}

struct Rewriter<'a> {
    pool: Pool,
    statics: &'a Statics,
    renews: bool,
    /// Whether a method reference in this class names something that writes files.
    refers_to_writers: bool,
    /// Whether the next arithmetic instruction is that of a switched compound assignment.
    in_compound: bool,
}

fn with_operand(opcode: u8, operand: u16) -> Vec<u8> {
    [&[opcode][..], &operand.to_be_bytes()].concat()
}

impl Rewriter<'_> {
    fn call(&mut self, class: &str, name: &str, descriptor: &str) -> Vec<u8> {
        with_operand(INVOKE_STATIC, self.pool.add_method(class, name, descriptor))
    }

    fn statics(&mut self, name: &str, number: u16) -> Vec<u8> {
        [
            with_operand(PUSH_SHORT, number),
            self.call(STATICS, name, "(I)V"),
        ]
        .concat()
    }

    fn method(&mut self, name: &str, code: Vec<u8>) -> Member {
        let [name, descriptor, attribute] =
            [name, "()V", "Code"].map(|text| self.pool.add_text(text));
        Member {
            access: STATIC,
            name,
            descriptor,
            attributes: vec![Attribute {
                name: attribute,
                content: code,
            }],
        }
    }

    /// Gives each static field the value that it has in a class just loaded.
    fn clear_fields(&mut self, class: &ClassFile) -> Vec<u8> {
        let mut code = Vec::new();
        for field in class.fields.iter().filter(|field| class.is_state(field)) {
            code.push(match class.pool.text(field.descriptor).bytes().next() {
                Some(b'L' | b'[') => 0x01,
                Some(b'J') => 0x09,
                Some(b'F') => 0x0b,
                Some(b'D') => 0x0e,
                _ => 0x03,
            });
            let field = self
                .pool
                .add_reference(FIELD, class.this, field.name, field.descriptor);
            code.extend(with_operand(PUT_STATIC, field));
        }
        code
    }

    /// `ready` is the class that the method may take as initialised.
    fn code(
        &mut self,
        content: &[u8],
        prologue: &[u8],
        epilogue: &[u8],
        ready: Option<u16>,
    ) -> Result<Vec<u8>, TooLarge> {
        let code = Code::read(content).ok_or(TooLarge { line: None })?;
        let rewrite = |instruction: &Instruction<'_>| match instruction.opcode() {
            RETURN => Rewrite {
                before: epilogue.to_vec(),
                instead: None,
            },
            _ => self.instruction(instruction, ready),
        };
        let rewrites: Vec<_> = code.instructions.iter().map(rewrite).collect();
        code.write(&self.pool, prologue, &rewrites)
            .ok_or_else(|| TooLarge {
                line: code.line(&self.pool),
            })
    }

    fn instruction(&mut self, instruction: &Instruction<'_>, ready: Option<u16>) -> Rewrite {
        let mut rewrite = Rewrite::default();
        match instruction.opcode() {
            GET_STATIC | PUT_STATIC if self.renews => {
                let field = self.pool.reference(instruction.constant());
                let owner = self.statics.owner(&field.class, &field.name);
                if let Some(number) = owner
                    .and_then(|owner| self.statics.guard(owner))
                    .filter(|&it| Some(it) != ready)
                {
                    rewrite.before = self.statics("use", number);
                }
            }
            INVOKE_VIRTUAL..=INVOKE_INTERFACE => return self.invocation(instruction),
            INVOKE_DYNAMIC if self.refers_to_writers => {
                rewrite.before = self.call(GUARD, "files", "()V")
            }
            opcode @ 0x60..=0x83 if self.in_compound => {
                rewrite.instead = Some(self.compound(opcode))
            }
            _ if instruction.jumps_back() => rewrite.before = self.call(GUARD, "step", "()V"),
            _ => {}
        }
        rewrite
    }

    /// The call that stands for an arithmetic instruction with a mode between its operands.
    fn compound(&mut self, opcode: u8) -> Vec<u8> {
        self.in_compound = false;
        // The opcodes cycle through int, long, float and double; from the shifts on, through the first two.
        let letter = ["I", "J", "F", "D"][usize::from(opcode % if opcode < 0x78 { 4 } else { 2 })];
        let shifts_long = matches!(opcode, 0x79 | 0x7b | 0x7d);
        let call = self.call(SITES, "apply", &format!("({letter}I{letter}){letter}"));
        shifts_long
            .then_some(INT_TO_LONG)
            .into_iter()
            .chain(call)
            .collect()
    }

    fn invocation(&mut self, instruction: &Instruction<'_>) -> Rewrite {
        let mut call = self.pool.reference(instruction.constant());
        let mut rewrite = Rewrite::default();
        if self.statics.knows(&call.class) {
            return rewrite;
        }
        if let Some(name) = weaving::real_name(&call) {
            call.name = name.to_owned();
            let method = (self.pool).add_method(&call.class, &call.name, &call.descriptor);
            rewrite.instead = Some(with_operand(instruction.opcode(), method));
        }
        if call.class == SITES && call.name == "top" {
            rewrite.instead = Some(vec![DUP]);
        } else if call.class == SITES && call.name == "compound" {
            (self.in_compound, rewrite.instead) = (true, Some(vec![NOP]));
        } else if effects::exits(&call) {
            let descriptor = if call.class.ends_with("Runtime") {
                "(Ljava/lang/Runtime;I)V"
            } else {
                "(I)V"
            };
            rewrite.instead = Some(self.call(GUARD, "exit", descriptor));
        } else if effects::writes_files(&call) {
            rewrite.before = self.call(GUARD, "files", "()V");
        } else if !self.renews {
            return rewrite;
        } else if effects::uses_settings(&call) {
            rewrite.before = self.call(STATICS, "depend", "()V");
        } else if let Some(copy) = effects::copy_reflected_field(&call) {
            rewrite.before = [
                copy,
                &self.call(STATICS, "use", "(Ljava/lang/reflect/Field;)V"),
            ]
            .concat();
        } else if effects::initialises_by_name(&call) {
            let then = self.call(STATICS, "use", "(Ljava/lang/Class;)V");
            rewrite.instead = Some([instruction.bytes, &[DUP], &then].concat());
        }
        rewrite
    }
}
