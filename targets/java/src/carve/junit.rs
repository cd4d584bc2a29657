//! What JUnit 3, 4 and 5 would call for each test, and with which arguments.

use super::annotation;
use super::classes::{Method, World};
use super::interpreter::Interpreter;
use super::value::{Value, signature};
use crate::bytecode::class_file::STATIC;
use crate::generate::sequence::{Literal, Sequence};
use rustc_hash::FxHashSet;

const ABSTRACT: u16 = 0x0400;

/// The most rows of a parameterised test that are carved.
const MAX_ROWS: usize = 32;

/// Where the arguments of a parameterised test come from.
enum Table<'a> {
    /// An annotation lists them.
    Listed(Vec<Vec<Value>>),
    /// A static method returns them.
    Returned(Method<'a>),
}

/// A class that JUnit would make an instance of.
struct TestClass<'a> {
    world: &'a World,
    name: String,
    /// Those that are not overridden, each with its annotations' names. Inherited ones come first.
    methods: Vec<(Method<'a>, Vec<String>)>,
    /// Whether it finds its tests by their names, as JUnit 3 does.
    by_name: bool,
}

/// The sequences of the tests in a class, which is given by its binary name.
pub fn sequences(world: &World, binary_name: &str) -> Vec<(String, Sequence)> {
    let class = TestClass::new(world, binary_name.replace('.', "/"));
    let own = world.lineage(&class.name).next();
    if own.is_none_or(|own| own.access & ABSTRACT != 0) {
        return Vec::new();
    }
    let by_name = |method: &Method<'_>| {
        class.by_name && method.name().starts_with("test") && method.descriptor() == "()V"
    };
    let tests = (class.methods.iter().map(|it| it.0).filter(by_name)).chain(class.annotated(&[
        "Test",
        "ParameterizedTest",
        "RepeatedTest",
    ]));
    let mut carved = Vec::new();
    for test in tests {
        let (name, table) = (format!("{binary_name}#{}", test.name()), class.table(test));
        let rows = if table.is_some() { MAX_ROWS } else { 1 };
        let runs = (0..rows).map_while(|row| class.run(test, table.as_ref(), row));
        carved.extend(runs.flatten().map(|sequence| (name.clone(), sequence)));
    }
    carved
}

impl<'a> TestClass<'a> {
    fn new(world: &'a World, name: String) -> Self {
        let mut seen = FxHashSet::default();
        let mut methods: Vec<(Method<'a>, Vec<String>)> = Vec::new();
        for method in world.methods(&name) {
            let marks = annotation::of(method).into_iter().map(|it| it.name);
            let marks: Vec<String> = marks.collect();
            // A method that overrides an annotated one is still called in its place.
            if (!marks.is_empty() || method.name().starts_with("test"))
                && seen.insert((method.name(), method.descriptor()))
            {
                let called = world.method(&name, &method.name(), &method.descriptor());
                methods.extend(called.map(|called| (called, marks)));
            }
        }
        let depth = |method: &Method<'_>| world.lineage(&method.class.name()).count();
        methods.sort_by_cached_key(|(method, _)| depth(method));
        Self {
            by_name: world.outside(&name) == "junit/framework/TestCase",
            world,
            name,
            methods,
        }
    }

    fn annotated(&self, names: &'static [&str]) -> impl Iterator<Item = Method<'a>> {
        let methods = self.methods.iter();
        methods
            .filter(|(_, marks)| marks.iter().any(|mark| names.contains(&mark.as_str())))
            .map(|it| it.0)
    }

    fn table(&self, test: Method<'a>) -> Option<Table<'a>> {
        let of_method = annotation::of(test)
            .into_iter()
            .find_map(|it| match &*it.name {
                "ValueSource" => Some(Table::Listed(
                    it.values.into_iter().map(|value| vec![value]).collect(),
                )),
                "CsvSource" => {
                    let row = |line| csv_row(line, &test.descriptor());
                    Some(Table::Listed(it.values.iter().filter_map(row).collect()))
                }
                "MethodSource" => {
                    let name = match it.values.first() {
                        Some(Value::Literal(Literal::String(name))) => name.to_string(),
                        _ => test.name(),
                    };
                    let mut methods = self.world.methods(&self.name);
                    let source = methods.find(|it| it.is(&name) && it.member.access & STATIC != 0);
                    source.map(Table::Returned)
                }
                _ => None,
            });
        of_method.or_else(|| self.annotated(&["Parameters"]).next().map(Table::Returned))
    }

    /// The sequences of one run of a test, unless its table has no such row.
    fn run(
        &self,
        test: Method<'a>,
        table: Option<&Table<'a>>,
        row: usize,
    ) -> Option<Vec<Sequence>> {
        let mut interpreter = Interpreter::new(self.world);
        let row = match table {
            None => Vec::new(),
            Some(Table::Listed(rows)) => rows.get(row)?.clone(),
            Some(Table::Returned(source)) => {
                let row = interpreter.tabulate(*source).elements()?.get(row)?.clone();
                row.elements().unwrap_or_else(|| vec![row])
            }
        };
        for method in self.annotated(&["BeforeClass", "BeforeAll"]) {
            interpreter.execute(method, Vec::new());
        }
        // JUnit 4 gives a row to the constructor, and JUnit 5 to the method.
        let takes_row = !test.descriptor().starts_with("()");
        let this = self.set_up(&mut interpreter, if takes_row { &[] } else { &row });
        interpreter.execute(test, [vec![this], row].concat());
        Some(interpreter.recording.into_sequences())
    }

    /// Makes an instance, and calls what comes before each test.
    fn set_up(&self, interpreter: &mut Interpreter<'a>, row: &[Value]) -> Value {
        let this = Value::object(self.name.clone());
        if let Some(constructor) = self.world.methods(&self.name).find(|it| it.is("<init>")) {
            let mut arguments = vec![this.clone()];
            if let Some((outer, _)) = self.name.rsplit_once('$')
                && constructor.descriptor().starts_with(&format!("(L{outer};"))
            {
                arguments.push(Self::new(self.world, outer.into()).set_up(interpreter, &[]));
            }
            interpreter.execute(constructor, [&arguments, row].concat());
        }
        let by_name = self.world.method(&self.name, "setUp", "()V");
        let by_name = by_name.filter(|_| self.by_name);
        for method in self.annotated(&["Before", "BeforeEach"]).chain(by_name) {
            interpreter.execute(method, vec![this.clone()]);
        }
        this
    }
}

/// The arguments that a line of `@CsvSource` gives a method.
fn csv_row(line: &Value, descriptor: &str) -> Option<Vec<Value>> {
    let Value::Literal(Literal::String(line)) = line else {
        return None;
    };
    let mut quoted = false;
    let cells = line.split(|letter| {
        quoted ^= letter == '\'';
        letter == ',' && !quoted
    });
    let convert = |(cell, parameter): (&str, &str)| {
        let text = cell.trim().trim_matches('\'');
        Some(match parameter {
            "Z" => Literal::Boolean(text.parse().ok()?),
            "C" => Literal::Char(text.encode_utf16().next()?),
            "B" | "S" | "I" => Literal::Int(text.parse().ok()?),
            "J" => Literal::Long(text.parse().ok()?),
            "F" => Literal::Float(text.parse::<f32>().ok()?.to_bits()),
            "D" => Literal::Double(text.parse::<f64>().ok()?.to_bits()),
            _ if cell.trim().is_empty() => Literal::Null,
            "Ljava/lang/String;" => Literal::String(text.into()),
            _ => return None,
        })
    };
    let values = cells.zip(signature(descriptor).0).map(convert);
    Some(
        values
            .map(|it| it.map_or(Value::Unknown, Value::Literal))
            .collect(),
    )
}
