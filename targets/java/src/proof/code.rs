//! The program's methods: which is called where, and which are worth inlining.

use crate::syntax::{File, Kind, Node, NodeId, Program, Role};
use rustc_hash::FxHashMap;

/// The most nodes in a method that is inlined unasked, with those that it inlines.
const SMALL: usize = 60;
/// How deeply such methods nest.
const NESTING: usize = 3;

/// Private methods that the JDK calls by reflection.
const HOOKS: &[&str] = &[
    "#readObject",
    "#readResolve(",
    "#writeObject(",
    "#writeReplace(",
];

/// A method, a constructor, a lambda, an initialiser or a field with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Function {
    pub file: usize,
    pub node: NodeId,
}

impl Function {
    /// The innermost one that runs a node.
    pub fn around(program: &Program, file: usize, id: NodeId) -> Self {
        let tree = &program.files[file];
        let mut outer = tree.ancestors(tree[id].parent);
        let node =
            outer.find(|&it| tree[it].kind.is_function() || tree.parent(it).kind == Kind::Class);
        Self {
            file,
            node: node.unwrap_or(id),
        }
    }

    /// All that it runs.
    pub fn body(self, file: &File) -> Option<NodeId> {
        if file[self.node].kind.is_function() {
            file.child(self.node, Role::Body)
        } else {
            Some(self.node)
        }
    }
}

/// What is worked out once for a program.
#[derive(Default)]
pub struct Methods {
    by_symbol: FxHashMap<Box<str>, Function>,
    /// With their sizes. None of them leads back to itself through others.
    small: FxHashMap<Function, usize>,
    /// Where each field is declared.
    fields: FxHashMap<usize, Function>,
}

impl Methods {
    pub fn of(program: &Program) -> Self {
        let mut methods = Self::default();
        for (number, file) in program.files.iter().enumerate() {
            for node in file.subtree(File::ROOT) {
                let meaning = file[node].meaning();
                if let (Some(field), Kind::Class) = (file[node].variable, file.parent(node).kind) {
                    methods
                        .fields
                        .insert(field, Function { file: number, node });
                }
                if let (Kind::Method, Some(symbol)) = (file[node].kind, &meaning.symbol)
                    && meaning.standalone
                    && file.child(node, Role::Body).is_some()
                {
                    let function = Function { file: number, node };
                    methods.by_symbol.insert(symbol.clone(), function);
                }
            }
        }
        for _ in 0..NESTING {
            let code = Code {
                program,
                methods: &methods,
            };
            let sizes = methods.by_symbol.values();
            methods.small = sizes
                .filter_map(|&it| Some((it, code.inlined_size(it)?)))
                .collect();
        }
        methods
    }
}

/// A program and its methods.
pub struct Code<'a> {
    pub program: &'a Program,
    pub methods: &'a Methods,
}

impl<'a> Code<'a> {
    pub fn file(&self, function: Function) -> &'a File {
        &self.program.files[function.file]
    }

    /// The method that a call is sure to run.
    pub fn callee(&self, call: &Node) -> Option<Function> {
        let meaning = Some(call.meaning()).filter(|it| it.exact)?;
        self.methods
            .by_symbol
            .get(meaning.symbol.as_ref()?)
            .copied()
    }

    pub fn declaration(&self, field: usize) -> Option<Function> {
        self.methods.fields.get(&field).copied()
    }

    /// The constructor that a field's declaration calls for its value.
    pub fn class_of_value(&self, field: usize) -> Option<&'a str> {
        let declaration = self.declaration(field)?;
        let file = self.file(declaration);
        let value = &file[file.child(declaration.node, Role::Value)?];
        value
            .meaning()
            .symbol
            .as_deref()
            .filter(|_| value.kind == Kind::NewClass)
    }

    pub fn is_small(&self, method: Function) -> bool {
        self.methods.small.contains_key(&method)
    }

    /// Whether a method has only what can be run without induction.
    fn is_plain(&self, method: Function) -> bool {
        let file = self.file(method);
        file.subtree(method.node).count() <= SMALL
            && file.subtree(method.node).all(|it| {
                !file[it].kind.is_loop() && !matches!(file[it].kind, Kind::Class | Kind::Try)
            })
    }

    fn inlined_size(&self, method: Function) -> Option<usize> {
        let (file, mut size) = (self.file(method), 0);
        for id in self.is_plain(method).then(|| file.subtree(method.node))? {
            size += match self.callee(&file[id]).filter(|&it| self.is_plain(it)) {
                Some(callee) => *self.methods.small.get(&callee)?,
                None => 1,
            };
        }
        (size <= SMALL).then_some(size)
    }

    /// Every call of a private method, unless something else may run it.
    pub fn calls_of(&self, method: Function) -> Option<Vec<NodeId>> {
        let file = self.file(method);
        let (node, meaning) = (&file[method.node], file[method.node].meaning());
        let symbol = meaning.symbol.as_ref()?;
        // A framework may call a method that has an annotation.
        let annotated = node
            .children
            .iter()
            .any(|&it| file[it].kind == Kind::Annotation);
        if !meaning.is_private
            || annotated
            || HOOKS.iter().any(|hook| symbol.contains(hook))
            || self.methods.by_symbol.get(symbol) != Some(&method)
        {
            return None;
        }
        let names =
            |it: &NodeId| *it != method.node && file[*it].meaning().symbol == meaning.symbol;
        let uses: Vec<_> = file.subtree(File::ROOT).filter(names).collect();
        let called = uses
            .iter()
            .all(|&it| file[it].kind == Kind::MethodInvocation);
        (called && !uses.is_empty()).then_some(uses)
    }
}
