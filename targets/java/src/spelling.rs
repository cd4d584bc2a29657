//! Writes edited nodes as source text, with the parentheses and blanks that the tree needs.

use crate::edit::{Change, Edit, Edited, Rewording};
use crate::syntax::{Binary, File, Kind, NodeId, Precedence, Program, Role, Unary};

/// The text of a node.
pub struct Fragment {
    pub text: String,
    pub precedence: Precedence,
}

impl Fragment {
    /// Text that needs no parentheses anywhere.
    pub fn primary(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            precedence: Precedence::Primary,
        }
    }

    /// The text, in parentheses if it binds less tightly than this.
    pub fn at_least(self, precedence: Precedence) -> String {
        if self.precedence < precedence {
            format!("({})", self.text)
        } else {
            self.text
        }
    }

    /// A node as it was written.
    pub fn original(file: &File, id: NodeId) -> Self {
        Self {
            text: file.source(id).to_owned(),
            precedence: precedence(file, id),
        }
    }

    pub fn under(self, operator: Unary) -> Self {
        let precedence = operator.precedence();
        let (operand, symbol) = (self.at_least(precedence), operator.symbol().to_owned());
        let (mut text, rest) = match precedence {
            Precedence::Postfix => (operand, symbol),
            _ => (symbol, operand),
        };
        append(&mut text, &rest);
        Self { text, precedence }
    }
}

fn precedence(file: &File, id: NodeId) -> Precedence {
    let node = &file[id];
    match node.kind {
        Kind::Binary | Kind::Junction => {
            node.binary.map_or(Precedence::Loosest, Binary::precedence)
        }
        Kind::Unary | Kind::Negation => node.unary.map_or(Precedence::Loosest, Unary::precedence),
        Kind::Literal if file.source(id).starts_with('-') => Precedence::Prefix,
        Kind::TypeCast | Kind::SwitchExpression => Precedence::Prefix,
        Kind::InstanceOf => Precedence::Relational,
        Kind::Assignment
        | Kind::CompoundAssignment
        | Kind::ConditionalExpression
        | Kind::LambdaExpression => Precedence::Loosest,
        _ => Precedence::Primary,
    }
}

/// Appends text, after a blank if two tokens would otherwise run together.
fn append(text: &mut String, more: &str) {
    let wordy = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '$');
    if let (Some(last), Some(next)) = (text.chars().next_back(), more.chars().next())
        && ((wordy(last) && wordy(next))
            || (last == next && matches!(last, '+' | '-'))
            || (last == '/' && matches!(next, '/' | '*')))
    {
        text.push(' ');
    }
    text.push_str(more);
}

/// The line breaks of text that an edit discards. They stay, so that no other line's number changes.
fn line_breaks(text: &str) -> String {
    text.matches(['\r', '\n']).collect()
}

/// Gives the text of a child, or `None` where it stays as it was written.
pub type Children<'a> = &'a mut dyn FnMut(NodeId) -> Option<Fragment>;

/// Writes a node with a change or none, and its children as `children` gives them.
pub fn spell(
    program: &Program,
    file: &File,
    id: NodeId,
    change: Option<Change>,
    children: Children<'_>,
) -> Fragment {
    let mut child = |child| children(child).unwrap_or_else(|| Fragment::original(file, child));
    let (start, end) = (file[id].start, file[id].end);
    let instead =
        |text: &str| Fragment::primary(text.to_owned() + &line_breaks(&file.text[start..end]));
    match change {
        Some(Change::Keep(kept)) => {
            let (before, after) = (
                &file.text[start..file[kept].start],
                &file.text[file[kept].end..end],
            );
            let Fragment { text, precedence } = child(kept);
            Fragment {
                text: line_breaks(before) + &text + &line_breaks(after),
                precedence,
            }
        }
        Some(Change::Step(operator)) => child(file[id].children[0]).under(operator),
        Some(Change::Insert(operator)) => Fragment::original(file, id).under(operator),
        Some(Change::Truth(value)) => instead(&value.to_string()),
        Some(Change::Variable(index)) => Fragment::primary(&program.variables[index].name),
        Some(Change::Delete) if file.parent(id).kind == Kind::Block => instead(";"),
        Some(Change::Delete) => instead("{}"),
        Some(change @ Change::Number(_)) => {
            let literal = Edit { node: id, change }.literal(file);
            let text = literal.map(|value| value.to_string()).unwrap_or_default();
            let precedence = if text.starts_with('-') {
                Precedence::Prefix
            } else {
                Precedence::Primary
            };
            Fragment { text, precedence }
        }
        Some(Change::Operator(operator)) => {
            splice(file, id, Some(operator), operator.symbol(), children)
        }
        Some(Change::Reword(Rewording { from, to, text, .. })) => {
            // A header that is reworded loses its `returning` or `throwing`.
            let mut kept = |child| match file[id].kind {
                Kind::Advice => Some(Fragment::primary(line_breaks(file.source(child)))),
                _ => children(child),
            };
            let mut whole = splice(file, id, None, "", &mut kept);
            let text = text.to_owned() + &line_breaks(&whole.text[from..to]);
            whole.text.replace_range(from..to, &text);
            whole
        }
        Some(Change::Assign) => splice(file, id, file[id].binary, "", children),
        None => splice(
            file,
            id,
            file[id].binary,
            file[id].binary.map_or("", Binary::symbol),
            children,
        ),
    }
}

/// Copies a node's own text, with `symbol` as its operator, around the text of its children.
fn splice(
    file: &File,
    id: NodeId,
    operator: Option<Binary>,
    symbol: &str,
    children: Children<'_>,
) -> Fragment {
    let node = &file[id];
    let own = match (node.kind, operator) {
        (kind, Some(operator)) if kind.is_infix() => operator.precedence(),
        _ => precedence(file, id),
    };
    let mut token = file.operator_span(id);
    let (mut text, mut at) = (String::new(), node.start);
    for (index, &child) in node.children.iter().enumerate() {
        if let Some(span) = token.take_if(|_| index == 1) {
            append(&mut text, &file.text[at..span.start]);
            append(&mut text, symbol);
            at = span.end;
        }
        let fragment = match children(child) {
            Some(fragment) => fragment,
            None if node.kind.is_infix() => Fragment::original(file, child),
            None => continue,
        };
        let enclosed = match node.kind {
            Kind::Binary if index == 1 => fragment.precedence <= own,
            Kind::Binary | Kind::Junction | Kind::Unary | Kind::InstanceOf => {
                fragment.precedence < own
            }
            // `(Integer) -v` would be a subtraction.
            Kind::TypeCast => {
                fragment.precedence < own || fragment.text.trim_start().starts_with(['+', '-'])
            }
            _ => file[child].role == Role::Receiver && fragment.precedence < Precedence::Primary,
        };
        append(&mut text, &file.text[at..file[child].start]);
        append(
            &mut text,
            &if enclosed {
                format!("({})", fragment.text)
            } else {
                fragment.text
            },
        );
        at = file[child].end;
    }
    append(&mut text, &file.text[at..node.end]);
    Fragment {
        text,
        precedence: own,
    }
}

impl Edited<'_> {
    /// The text of a node with the edits made.
    pub fn spell(self, program: &Program, id: NodeId) -> Fragment {
        let children = &mut |child| self.touches(child).then(|| self.spell(program, child));
        let fragment = spell(program, self.file, id, self.change(id), children);
        match self.wrapper(id) {
            Some(Change::Insert(operator)) => fragment.under(operator),
            _ => fragment,
        }
    }
}
