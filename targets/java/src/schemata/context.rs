//! Decides from a node's surroundings how an edit of it can be switched at run time.

use super::Form;
use crate::edit::{Change, Edit, Edited};
use crate::fom::Skip;
use crate::syntax::{Binary, File, Kind, NodeId, Primitive, Program, Role, Type, Unary};
use crate::weaving;

/// How an edit is switched, or why it is left out.
pub fn form(program: &Program, file: &File, edit: Edit) -> Result<Form, Skip> {
    let (id, node) = (edit.node, &file[edit.node]);
    if node.binary.is_some() && file.operator_span(id).is_none() {
        return Err(Skip::Escaped);
    }
    if node.kind.crosscuts() {
        return Ok(weaving::form(file, edit));
    }
    if must_stay_constant(file, edit) {
        return Err(Skip::Constant);
    }
    let captured = program
        .variable(node)
        .is_some_and(|variable| variable.captured);
    let boxes = || {
        node.children
            .iter()
            .all(|&operand| !file[operand].ty.is_primitive())
    };
    Ok(match edit.change {
        Change::Insert(operator) if operator.steps() && captured => return Err(Skip::Uncompilable),
        // Between two boxes, `==` compares references and `<` numbers.
        Change::Operator(Binary::EqualTo | Binary::NotEqualTo)
            if file.compares_numbers(id) && boxes() =>
        {
            Form::Copy { anchor: id }
        }
        Change::Step(_) | Change::Keep(_) if node.unary.is_some_and(Unary::steps) => {
            let undoable = node.ty.is_integral() && node.ty.is_primitive();
            let switchable = undoable || file.is_unused(id) || file.is_variable(node.children[0]);
            if switchable { Form::Exact } else { Form::Apart }
        }
        _ if edit.result(file) == node.ty && !is_advisable_join(program, file, id) => Form::Exact,
        _ if !is_advisable_join(program, file, id) && is_converted(file, edit) => Form::Converted,
        _ => anchor(program, file, id).map_or(Form::Apart, |anchor| Form::Copy { anchor }),
    })
}

/// Whether a node joins strings by calls that advice can apply to. A switch would make other calls.
fn is_advisable_join(program: &Program, file: &File, id: NodeId) -> bool {
    let by_calls = program.weaving.is_some_and(|it| it.concatenates_by_calls);
    by_calls && file[id].ty == Type::String && file[id].kind == Kind::Binary
}

/// The type that a value is assigned to, where that does not depend on the value.
fn assigned_to(file: &File, id: NodeId) -> Option<Type> {
    let (role, parent) = (file[id].role, file.parent(id));
    match (parent.kind, role) {
        (Kind::Variable | Kind::Assignment, Role::Value) if !parent.inferred => Some(parent.ty),
        (Kind::NewArray, Role::Value) => Some(parent.expects),
        (Kind::Return, _) => file
            .function(id)
            .map(|function| &file[function])
            .and_then(|function| (function.kind == Kind::Method).then_some(function.expects)),
        _ => None,
    }
}

/// The narrow type that a constant is implicitly cast to (JLS 5.2, 15.25).
pub fn narrowed_to(file: &File, id: NodeId) -> Option<Primitive> {
    let outer = file.outside_parentheses(id);
    let parent = file[outer].parent;
    let choice = match (file[parent].kind, file[outer].role) {
        (Kind::ConditionalExpression, Role::Other) => Some(parent),
        (Kind::Yield, _) | (Kind::Case, Role::Body) => file
            .ancestors(parent)
            .find(|&switch| file[switch].kind == Kind::SwitchExpression),
        _ => None,
    };
    let target = match (choice, file[parent].kind) {
        (Some(choice), _) if file[choice].ty.is_narrow() => file[choice].ty,
        (Some(choice), _) => Type::Primitive(narrowed_to(file, choice)?),
        (_, Kind::Return | Kind::LambdaExpression) => file[file.function(parent)?].expects,
        _ => assigned_to(file, outer)?,
    };
    target
        .unboxed()
        .filter(|&target| target.is_narrow() && Some(target) != file[id].ty.unboxed())
}

fn must_stay_constant(file: &File, edit: Edit) -> bool {
    let fixed = |id: NodeId| file[id].kind == Kind::Annotation || file[id].role == Role::Label;
    if file.ancestors(edit.node).any(fixed) {
        return true;
    }
    let original = Edited { file, edits: &[] };
    let Some(top) = file
        .ancestors(edit.node)
        .take_while(|&id| original.constant(id).is_some())
        .last()
    else {
        return false;
    };
    let parent = file.parent(top);
    let narrowing = narrowed_to(file, top).is_some_and(|narrow| {
        // A lone literal can be switched under a cast.
        file.inside_parentheses(top) != edit.node
            || !edit.literal(file).is_some_and(|value| value.fits(narrow))
    });
    narrowing
        || (parent.kind == Kind::Variable && parent.constant.is_some())
        || (parent.kind.is_loop() && file[top].role == Role::Condition)
        // A constant string is interned, which a switched one would not be.
        || file[top].ty == Type::String && file[top].kind != Kind::Name
}

/// Whether the surroundings convert the old and the new value to one type, by the same steps.
fn is_converted(file: &File, edit: Edit) -> bool {
    let (before, after) = (file[edit.node].ty, edit.result(file));
    let outer = file.outside_parentheses(edit.node);
    let parent = file.parent(outer);
    let same = before.promoted() == after.promoted();
    let widens_to =
        |target: Type| target == before && after.promoted().unboxed() <= target.unboxed();
    if let Some(target) = assigned_to(file, outer).or(file[outer].passed_as) {
        let holds = target.is_primitive() && before.promoted().unboxed() <= target.unboxed();
        return holds && (same || widens_to(target));
    }
    match (parent.kind, file[outer].role) {
        (_, Role::Condition | Role::Guard | Role::Index) | (Kind::Unary, _) => same,
        (_, Role::Selector) => same && before.is_primitive() && after.is_primitive(),
        (Kind::TypeCast, _) => {
            same && [before, after, parent.ty]
                .iter()
                .all(|ty| ty.is_primitive())
        }
        (Kind::Binary | Kind::CompoundAssignment, _) if parent.ty != Type::String => {
            let sibling = sibling(file, edit.node).map_or(Type::Other, |sibling| file[sibling].ty);
            let operator = parent.binary.unwrap_or(Binary::Plus);
            let by_value =
                after.is_primitive() && (before.is_primitive() || sibling.is_primitive());
            (by_value || !Binary::EQUALITIES.contains(&operator))
                && (same || (widens_to(sibling.promoted()) && !Binary::SHIFTS.contains(&operator)))
        }
        _ => false,
    }
}

/// The other operand of the binary operator that a node is an operand of.
pub fn sibling(file: &File, id: NodeId) -> Option<NodeId> {
    let outer = file.outside_parentheses(id);
    let operands = file
        .parent(outer)
        .binary
        .map(|_| &file.parent(outer).children)?;
    operands
        .iter()
        .find(|&&other| other != outer)
        .map(|&other| file.inside_parentheses(other))
}

/// The smallest node around this one that can be chosen from several copies, whatever their types.
fn anchor(program: &Program, file: &File, id: NodeId) -> Option<NodeId> {
    for outer in file.ancestors(id) {
        let (node, parent) = (&file[outer], file.parent(outer));
        let fixed_type = outer != id
            && (node.kind == Kind::TypeCast
                || node.binary.is_some_and(Binary::compares)
                || (node.kind == Kind::Binary
                    && node.ty == Type::String
                    && !is_advisable_join(program, file, outer))
                || node.role == Role::Condition);
        let declares =
            node.role == Role::Value && parent.kind == Kind::Variable && !parent.inferred;
        let element = node.role == Role::Value && parent.kind == Kind::NewArray;
        let in_lambda = || {
            file.function(outer)
                .is_some_and(|it| file[it].kind == Kind::LambdaExpression)
        };
        let stands_alone = match node.kind {
            Kind::ExpressionStatement => !matches!(node.role, Role::Setup | Role::Update),
            // What a lambda returns may decide which method takes the lambda.
            Kind::Return => !in_lambda(),
            kind => kind == Kind::Throw,
        };
        if node.kind == Kind::ConstructorCall || matches!(node.kind, Kind::Class | Kind::Method) {
            return None;
        }
        if fixed_type || declares || element || stands_alone {
            // Two copies of a pattern in one expression would declare its variables twice.
            let clashes = node.kind.is_expression() && program.binds(file, outer);
            return (!clashes).then_some(outer);
        }
        if node.kind == Kind::Variable && node.inferred {
            return None;
        }
        if node.kind.is_statement()
            && node.kind != Kind::Variable
            && !in_lambda()
            && file
                .ancestors(outer)
                .all(|it| file[it].kind != Kind::SwitchExpression)
        {
            // A loop or a switch whose header is edited is copied whole.
            let whole = !matches!(node.role, Role::Setup | Role::Update)
                && parent.kind != Kind::LabeledStatement;
            if whole {
                return Some(outer);
            }
        }
    }
    None
}
