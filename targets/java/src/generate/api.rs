//! The types and members that a generated test can use, as `Describer.java` lists them.

use super::sequence::Action;
use crate::bytecode::Outline;
use homhunt_search::dense_id;
use rustc_hash::{FxHashMap, FxHashSet};

dense_id! {
    /// A type that source code can name.
    TypeId
}
dense_id! {
    /// A constructor, a method, or an action on a field or an array.
    MemberId
}
dense_id! {
    /// A package.
    PackageId
}

/// The types that have literals, boxed or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
    String,
    Class,
}

/// Each with its primitive type, if it has one, and its class.
const SCALARS: [(Scalar, &str, &str); 10] = [
    (Scalar::Boolean, "boolean", "java.lang.Boolean"),
    (Scalar::Byte, "byte", "java.lang.Byte"),
    (Scalar::Short, "short", "java.lang.Short"),
    (Scalar::Char, "char", "java.lang.Character"),
    (Scalar::Int, "int", "java.lang.Integer"),
    (Scalar::Long, "long", "java.lang.Long"),
    (Scalar::Float, "float", "java.lang.Float"),
    (Scalar::Double, "double", "java.lang.Double"),
    (Scalar::String, "", "java.lang.String"),
    (Scalar::Class, "", "java.lang.Class"),
];

#[derive(Debug, Default)]
pub struct Type {
    /// As `Class.getTypeName` gives it.
    pub name: String,
    /// As source code spells it in full.
    pub canonical: String,
    pub package: PackageId,
    /// Whether code in any package can name it.
    pub is_public: bool,
    pub is_primitive: bool,
    pub is_enum: bool,
    /// Whether the project declares it.
    pub is_own: bool,
    /// The index of its source among the files that are mutated.
    pub file: Option<usize>,
    pub scalar: Option<Scalar>,
    /// What it holds, if it is an array.
    pub element: Option<TypeId>,
    /// In ascending order, with itself.
    supertypes: Vec<TypeId>,
    /// The members that give a value of this type.
    pub makers: Vec<MemberId>,
    /// The members that take a value of this type as their receiver.
    pub methods: Vec<MemberId>,
}

/// The erased type of an operand, with the arguments that it is declared with.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub ty: TypeId,
    pub arguments: Vec<TypeId>,
}

#[derive(Debug)]
pub struct Member {
    pub action: Action,
    pub owner: TypeId,
    pub name: String,
    /// The receiver comes first. [`Action::Array`] has one, for any number of operands.
    pub parameters: Vec<Parameter>,
    pub has_receiver: bool,
    /// `None` for `void`.
    pub result: Option<TypeId>,
    /// The only package in which a test can use it.
    pub only_in: Option<PackageId>,
    /// Whether an argument must be cast to its parameter's erased type for javac to take the call.
    pub needs_casts: bool,
    /// Whether it is inherited as it stands by every subtype.
    pub is_inherited: bool,
    /// Whether its result is declared as a type variable, which javac may infer to be anything.
    pub has_open_result: bool,
    /// Whether it shows its receiver's state.
    pub observes: bool,
    /// Whether it fills a container of the JDK.
    pub fills: bool,
}

impl Member {
    /// The parameter that takes the operand in this position.
    pub fn parameter(&self, position: usize) -> &Parameter {
        &self.parameters[position.min(self.parameters.len() - 1)]
    }

    /// The parameters without the receiver.
    pub fn arguments(&self) -> &[Parameter] {
        &self.parameters[usize::from(self.has_receiver)..]
    }
}

/// The table. Its numbers depend on the names in it alone, so they hold for every build of a project.
#[derive(Debug, Default)]
pub struct Api {
    pub types: Vec<Type>,
    pub members: Vec<Member>,
    pub packages: Vec<String>,
    /// The members of the classes that are mutated.
    pub focus: Vec<MemberId>,
    /// The members of all the project's classes.
    pub own: Vec<MemberId>,
    by_name: FxHashMap<String, TypeId>,
    members_by_name: FxHashMap<String, Vec<MemberId>>,
    boxes: Vec<TypeId>,
}

impl std::ops::Index<TypeId> for Api {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        &self.types[id.index()]
    }
}

impl std::ops::Index<MemberId> for Api {
    type Output = Member;

    fn index(&self, id: MemberId) -> &Member {
        &self.members[id.index()]
    }
}

/// What `Describer.describe` is asked for: these classes, and what their release of the JDK allows.
pub fn wanted(classes: &[Outline]) -> String {
    let release = classes.iter().map(|class| class.release).min();
    let allowed = include_str!("allowed.txt").lines().filter_map(|line| {
        let (since, rest) = line.split_once(' ')?;
        (since.parse().ok() <= release && since != "#").then_some(rest)
    });
    let own = classes.iter().map(|class| class.name.as_str());
    allowed.chain(own).collect::<Vec<_>>().join("\n")
}

impl Api {
    /// Reads the description of `classes`. `mutated` has the paths of the files that are mutated.
    pub fn read(description: &str, classes: &[Outline], mutated: &[&str]) -> Option<Self> {
        let lines: Vec<Vec<_>> = (description.lines())
            .map(|line| line.split('\t').collect())
            .collect();
        let (types, members): (Vec<_>, Vec<_>) = lines.iter().partition(|line| line[0] == "type");
        let outlines: FxHashMap<_, _> = classes.iter().map(|it| (it.name.as_str(), it)).collect();
        let mut api = Self::default();
        for (id, line) in TypeId::all(types.len()).zip(&types) {
            api.by_name.insert((*line.get(1)?).to_owned(), id);
        }
        for line in types {
            let outline = outlines.get(line[1]);
            let is_source = |path: &&str| {
                let above = outline.and_then(|outline| path.strip_suffix(&outline.source));
                above.is_some_and(|above| above.is_empty() || above.ends_with('/'))
            };
            let ty = Type {
                is_own: outline.is_some(),
                file: mutated.iter().position(is_source),
                ..api.read_type(line)?
            };
            api.types.push(ty);
        }
        let boxes = SCALARS.iter().map(|scalar| api.find(scalar.2));
        api.boxes = boxes.collect::<Option<_>>()?;
        for line in members {
            let is_constant = |class: &&Outline| class.constants.iter().any(|it| it == line[2]);
            if !(*line.get(3)? == "Get" && outlines.get(line[1]).is_some_and(is_constant)) {
                api.add_member(line)?;
            }
        }
        api.add_arrays()?;
        api.index();
        Some(api)
    }

    fn read_type(&mut self, line: &[&str]) -> Option<Type> {
        let &[_, name, canonical, package, flags, supertypes] = line else {
            return None;
        };
        if !self.packages.iter().any(|known| known == package) {
            self.packages.push(package.to_owned());
        }
        let supertypes = supertypes.split(' ').map(|name| self.find(name));
        let scalar = SCALARS.iter().find(|it| it.1 == name || it.2 == name);
        Some(Type {
            name: name.to_owned(),
            canonical: canonical.to_owned(),
            package: PackageId::at(self.packages.iter().position(|known| known == package)?),
            is_public: flags.contains('p'),
            is_primitive: scalar.is_some_and(|scalar| scalar.1 == name),
            is_enum: flags.contains('e'),
            scalar: scalar.map(|scalar| scalar.0),
            element: name.strip_suffix("[]").and_then(|name| self.find(name)),
            supertypes: supertypes.collect::<Option<_>>()?,
            ..Type::default()
        })
    }

    fn add_member(&mut self, line: &[&str]) -> Option<()> {
        let &[_, owner, name, action, flags, result, parameters] = line else {
            return None;
        };
        let action = [Action::New, Action::Call, Action::Get, Action::Set]
            .into_iter()
            .find(|known| format!("{known:?}") == action)?;
        let has_receiver = action != Action::New && !flags.contains('s');
        let receiver = has_receiver.then_some(owner);
        let parameter = |text: &str| {
            let mut types = text.split(',').map(|name| self.find(name));
            Some(Parameter {
                ty: types.next()??,
                arguments: types.collect::<Option<_>>()?,
            })
        };
        let parameters = receiver.into_iter().chain(parameters.split_whitespace());
        let parameters = parameters.map(parameter).collect::<Option<Vec<_>>>()?;
        let (owner, is_public) = (self.find(owner)?, flags.contains('p'));
        let result = self.find(result).filter(|_| result != "void");
        let is_getter = has_receiver && parameters.len() == 1 && result.is_some();
        self.add(Member {
            action,
            owner,
            name: name.to_owned(),
            parameters,
            has_receiver,
            result,
            only_in: (!is_public).then_some(self[owner].package),
            needs_casts: flags.contains(['g', 'o']),
            is_inherited: is_public && action == Action::Call && !flags.contains('g'),
            has_open_result: flags.contains('v'),
            observes: flags.contains('?') || (is_getter && self[owner].is_own),
            fills: flags.contains('+'),
        });
        Some(())
    }

    fn add_arrays(&mut self) -> Option<()> {
        let int = self.find("int")?;
        for owner in TypeId::all(self.types.len()) {
            let Some(element) = self[owner].element else {
                continue;
            };
            for (action, operands, result) in [
                (Action::Array, vec![element], Some(owner)),
                (Action::Element, vec![owner, int], Some(element)),
                (Action::SetElement, vec![owner, int, element], None),
            ] {
                let parameter = |ty| Parameter {
                    ty,
                    arguments: Vec::new(),
                };
                self.add(Member {
                    action,
                    owner,
                    name: String::new(),
                    parameters: operands.into_iter().map(parameter).collect(),
                    has_receiver: action != Action::Array,
                    result,
                    only_in: None,
                    needs_casts: false,
                    is_inherited: false,
                    has_open_result: false,
                    observes: false,
                    fills: false,
                });
            }
        }
        Some(())
    }

    /// Adds a member, unless no one package can name all its types.
    fn add(&mut self, mut member: Member) {
        let types = member.parameters.iter().map(|parameter| parameter.ty);
        for ty in types.chain(member.result).chain([member.owner]) {
            let ty = &self[ty];
            if !ty.is_public && *member.only_in.get_or_insert(ty.package) != ty.package {
                return;
            }
        }
        self.members.push(member);
    }

    fn index(&mut self) {
        for (id, member) in MemberId::all(self.members.len()).zip(&self.members) {
            let named = self.members_by_name.entry(member.name.clone());
            named.or_default().push(id);
            let owner = &self.types[member.owner.index()];
            self.own.extend(owner.is_own.then_some(id));
            self.focus.extend(owner.file.map(|_| id));
            // The JDK's methods give only what the project has put into their receivers.
            let makes = owner.is_own || !member.has_receiver;
            if let Some(result) = member.result.filter(|_| makes) {
                for supertype in self.types[result.index()].supertypes.clone() {
                    self.types[supertype.index()].makers.push(id);
                }
            }
        }
        let mut declared = vec![Vec::new(); self.types.len()];
        for id in MemberId::all(self.members.len()).filter(|&id| self[id].has_receiver) {
            declared[self[id].owner.index()].push(id);
        }
        for ty in TypeId::all(self.types.len()) {
            // What overrides comes first, since it has more supertypes.
            let mut owners = self[ty].supertypes.clone();
            owners.sort_by_key(|&owner| std::cmp::Reverse(self[owner].supertypes.len()));
            let mut seen = FxHashSet::default();
            let is_new = |&id: &MemberId| {
                let types = self[id].arguments().iter().map(|parameter| parameter.ty);
                let is_new = seen.insert((self[id].action, &self[id].name, Vec::from_iter(types)));
                is_new || self[id].observes && !self[ty].is_own
            };
            let inherited = owners.iter().flat_map(|owner| &declared[owner.index()]);
            self.types[ty.index()].methods = inherited.copied().filter(is_new).collect();
        }
    }

    pub fn find(&self, name: &str) -> Option<TypeId> {
        self.by_name.get(name).copied()
    }

    /// The members with a name. Constructors and the actions on arrays have the empty one.
    pub fn named(&self, name: &str) -> &[MemberId] {
        self.members_by_name.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn is_subtype(&self, ty: TypeId, of: TypeId) -> bool {
        self[ty].supertypes.binary_search(&of).is_ok()
    }

    /// The class of a literal, once it is boxed.
    pub fn boxed(&self, scalar: Scalar) -> TypeId {
        self.boxes[scalar as usize]
    }

    /// The two texts that `Linker.Table` reads.
    pub fn table(&self) -> [String; 2] {
        let types: Vec<_> = self.types.iter().map(|ty| ty.name.as_str()).collect();
        let line = |member: &Member| {
            let (action, owner) = (member.action, &self[member.owner].name);
            let parameters = member.arguments().iter();
            let parameters = parameters.flat_map(|parameter| ["\t", &self[parameter.ty].name]);
            format!(
                "{action:?}\t{owner}\t{}{}\n",
                member.name,
                String::from_iter(parameters)
            )
        };
        [types.join("\n"), self.members.iter().map(line).collect()]
    }
}
