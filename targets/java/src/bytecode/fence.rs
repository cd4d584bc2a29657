//! Stops a run before the program does what no generated test may make it do. `Fence.java` is the
//! other half.

use super::class_file::{ClassFile, Pool, Reference};
use super::code::{Code, Instruction, Rewrite};
use super::effects;
use super::opcode::{
    DUP, DUP2, GET_STATIC, INVOKE_DYNAMIC, INVOKE_INTERFACE, INVOKE_STATIC, INVOKE_VIRTUAL,
    NEW_ARRAY, NEW_OBJECT_ARRAY, POP,
};

const FENCE: &str = "homhunt/runtime/Fence";

/// Packages and classes that lead to the network, to other processes or threads, or to the desktop.
const OUTSIDE: [&str; 20] = [
    "com/sun/net/",
    "java/awt/Desktop",
    "java/awt/Robot",
    "java/lang/Process",
    "java/net/",
    "java/nio/channels/Asynchronous",
    "java/nio/channels/Datagram",
    "java/nio/channels/FileChannel",
    "java/nio/channels/ServerSocket",
    "java/nio/channels/Socket",
    "java/rmi/",
    "java/sql/DriverManager",
    "java/util/Timer",
    "java/util/concurrent/Executors",
    "java/util/concurrent/ForkJoin",
    "java/util/concurrent/ScheduledThreadPool",
    "java/util/concurrent/ThreadPool",
    "java/util/prefs/",
    "javax/naming/",
    "javax/net/",
];

/// Whether a call reaches beyond the run: files, the network, processes, threads or the JVM's settings.
fn reaches_out(call: &Reference) -> bool {
    let name = call.name.as_str();
    match call.class.as_str() {
        "java/net/URI" | "java/net/URLDecoder" | "java/net/URLEncoder" | "java/net/IDN" => false,
        // Comparing two of them looks their hosts up.
        "java/net/URL" => {
            name.starts_with("open")
                || matches!(name, "getContent" | "equals" | "hashCode" | "sameFile")
        }
        "java/lang/Thread" => ["<init>", "start", "sleep", "join", "set", "of"]
            .iter()
            .any(|prefix| name.starts_with(prefix)),
        "java/lang/Runtime" => matches!(name, "exec" | "addShutdownHook" | "load" | "loadLibrary"),
        "java/lang/System" => ["set", "clear", "load", "console", "gc"]
            .iter()
            .any(|prefix| name.starts_with(prefix)),
        "java/util/Locale" | "java/util/TimeZone" => name == "setDefault",
        "java/util/concurrent/CompletableFuture" => name.ends_with("Async"),
        class if class.ends_with("Exception") => false,
        class => {
            OUTSIDE.iter().any(|prefix| class.starts_with(prefix))
                || name.starts_with("parallel")
                || effects::writes_files(call)
        }
    }
}

/// Whether a call's result depends on the time, on chance or on the machine.
fn varies(call: &Reference) -> bool {
    let (name, bare) = (call.name.as_str(), call.descriptor.starts_with("()"));
    match call.class.as_str() {
        "java/lang/System" => matches!(name, "currentTimeMillis" | "nanoTime" | "getenv"),
        "java/lang/Runtime" => name.ends_with("Memory") || name == "availableProcessors",
        "java/lang/Math" | "java/lang/StrictMath" => name == "random",
        "java/util/UUID" => name == "randomUUID",
        "java/util/Collections" => name == "shuffle" && call.descriptor == "(Ljava/util/List;)V",
        "java/util/Date"
        | "java/util/GregorianCalendar"
        | "java/util/Random"
        | "java/util/SplittableRandom" => name == "<init>" && bare,
        "java/util/Calendar" => name == "getInstance",
        "java/io/File" => name == "lastModified" || name.ends_with("Space"),
        "java/security/SecureRandom" | "java/util/concurrent/ThreadLocalRandom" => true,
        "java/time/Clock" => name.starts_with("system") || name.starts_with("tick"),
        class => class.starts_with("java/time/") && name == "now",
    }
}

/// For a call whose cost grows with an `int` argument, the method of the fence that checks it.
fn measure(call: &Reference) -> Option<&'static str> {
    match (call.class.as_str(), call.name.as_str()) {
        (
            "java/math/BigInteger" | "java/math/BigDecimal" | "java/math/MathContext",
            "pow" | "shiftLeft" | "shiftRight" | "setBit" | "flipBit" | "setScale" | "divide"
            | "movePointLeft" | "movePointRight" | "scaleByPowerOfTen",
        ) => Some("digits"),
        (class, "<init>") if class.starts_with("java/util/") || class.contains("/String") => {
            call.descriptor.starts_with("(I)").then_some("elements")
        }
        (
            class,
            "repeat" | "copyOf" | "ensureCapacity" | "setLength" | "allocate" | "newInstance",
        ) if class.starts_with("java/") => Some("elements"),
        _ => None,
    }
}

/// The descriptors of a method's parameters.
fn parameters(descriptor: &str) -> Vec<&str> {
    let mut rest = descriptor[1..].split(')').next().unwrap_or_default();
    let mut parameters = Vec::new();
    while let Some(start) = rest.find(|letter| letter != '[') {
        let end = if rest[start..].starts_with('L') {
            rest.find(';')
        } else {
            None
        };
        let parameter;
        (parameter, rest) = rest.split_at(end.unwrap_or(start) + 1);
        parameters.push(parameter);
    }
    parameters
}

/// The class with its fences, unless a method would outgrow the format.
pub fn fence(original: &ClassFile, is_own: &dyn Fn(&str) -> bool) -> Option<ClassFile> {
    let mut class = original.clone();
    let forbids = |call: &Reference| !is_own(&call.class) && (reaches_out(call) || varies(call));
    // A method reference is called from the JDK, so it is stopped where it is made.
    let refers = original.pool.handles().any(|call| forbids(&call));
    let pool = &mut class.pool;
    for method in &mut class.methods {
        let Some(code) = original.find(&method.attributes, "Code") else {
            continue;
        };
        let content = &mut method.attributes[code].content;
        let code = Code::read(content)?;
        let rewrite = |instruction: &Instruction<'_>| Rewrite {
            before: before(instruction, pool, &forbids, refers),
            instead: None,
        };
        let rewrites: Vec<_> = code.instructions.iter().map(rewrite).collect();
        *content = code.write(pool, &[], &rewrites)?;
    }
    Some(class)
}

fn before(
    instruction: &Instruction<'_>,
    pool: &mut Pool,
    forbids: &dyn Fn(&Reference) -> bool,
    refers: bool,
) -> Vec<u8> {
    const STOP: (&[u8], &str, &str) = (&[], "stop", "()V");
    let named = || pool.reference(instruction.constant());
    let (copy, name, descriptor) = match instruction.opcode() {
        NEW_ARRAY | NEW_OBJECT_ARRAY => (&[DUP][..], "elements", "(I)V"),
        INVOKE_DYNAMIC if refers => STOP,
        GET_STATIC if named().class == "java/lang/System" && named().name == "in" => STOP,
        INVOKE_VIRTUAL..=INVOKE_INTERFACE => {
            let call = named();
            match measure(&call) {
                _ if forbids(&call) => STOP,
                Some(_) if call.class == "java/math/BigInteger" && call.name == "pow" => {
                    (&[DUP2][..], "power", "(Ljava/math/BigInteger;I)V")
                }
                Some(check) => match parameters(&call.descriptor)[..] {
                    [.., "I", "I" | "Ljava/math/RoundingMode;"] => {
                        (&[DUP2, POP][..], check, "(I)V")
                    }
                    [.., "I"] => (&[DUP][..], check, "(I)V"),
                    _ => return Vec::new(),
                },
                None => return Vec::new(),
            }
        }
        _ => return Vec::new(),
    };
    let method = pool.add_method(FENCE, name, descriptor);
    [copy, &[INVOKE_STATIC], &method.to_be_bytes()].concat()
}
