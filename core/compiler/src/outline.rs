//! What each stage of the compiler makes of a source, as rows for people to read.

use ruff_python_ast::visitor::source_order::{SourceOrderVisitor, TraversalSignal};
use ruff_python_ast::{AnyNodeRef, CmpOp, Expr, Mod, Stmt};
use ruff_text_size::{Ranged, TextRange};

use crate::code::flags;
use crate::codegen::binary_operator;
use crate::disassemble::describe_argument;
use crate::opcode::{BinaryOp, CompareOp};
use crate::scopes::{Binding, ScopeId, ScopeKind, Scopes, uses};
use crate::syntax::tokens::{self, TokenKind};
use crate::syntax::{self, Source};
use crate::{CodeUnit, CompileError, Constant, Location, Opcode, Options, codegen, scopes, with_stack};

const DEEPEST_NODE: u32 = 100;
/// In characters.
const LONGEST_DETAIL: usize = 60;

pub struct Row {
    pub depth: u32,
    pub label: String,
    pub detail: String,
    pub location: Location,
    /// Of an instruction.
    pub index: Option<u32>,
}

/// The stages after an error are empty.
#[derive(Default)]
pub struct Outline {
    pub tokens: Vec<Row>,
    pub tree: Vec<Row>,
    pub scopes: Vec<Row>,
    pub bytecode: Vec<Row>,
    pub error: Option<CompileError>,
}

fn row(depth: u32, label: &str, detail: &str, location: Location) -> Row {
    let mut short: String = detail.chars().take(LONGEST_DETAIL).collect();
    if short.len() < detail.len() {
        short.push('…');
    }
    Row { depth, label: label.into(), detail: short, location, index: None }
}

pub fn outline(text: &str, options: Options) -> Outline {
    let (source, mut outline) = (Source::new(text), Outline::default());
    for token in tokens::tokenize(&source).tokens {
        let is_layout = matches!(token.kind, TokenKind::Newline | TokenKind::Indent | TokenKind::Dedent);
        let location = source.location(TextRange::new(token.start.into(), token.end.into()));
        let text = if is_layout { "" } else { token.text(&source) };
        outline.tokens.push(row(0, &format!("{:?}", token.kind), text, location));
    }
    outline.error = with_stack(|| later_stages(&source, options, &mut outline)).err();
    outline
}

fn later_stages(source: &Source, options: Options, outline: &mut Outline) -> Result<(), CompileError> {
    let tree = syntax::parse(source, options)?;
    Nodes { source, depth: 0, rows: &mut outline.tree }.visit_mod(&tree.root);
    let scopes = scopes::analyse(&tree, source, options)?;
    list_scopes(&scopes, source, &mut outline.scopes);
    list_code(&codegen::generate(&tree, &scopes, source, "main.py", options)?.code, &mut outline.bytecode);
    Ok(())
}

struct Nodes<'a> {
    source: &'a Source<'a>,
    depth: u32,
    rows: &'a mut Vec<Row>,
}

impl<'a> SourceOrderVisitor<'a> for Nodes<'_> {
    fn enter_node(&mut self, node: AnyNodeRef<'a>) -> TraversalSignal {
        let kind = format!("{:?}", node.kind());
        let label = ["Stmt", "Expr", "Mod"].iter().find_map(|prefix| kind.strip_prefix(prefix)).unwrap_or(&kind);
        let label = if label == "ExceptHandlerExceptHandler" { "ExceptHandler" } else { label };
        let text = &self.source.text()[node.range()];
        let is_leaf = label.ends_with("Literal") || matches!(label, "Name" | "Identifier");
        let is_cut = self.depth >= DEEPEST_NODE;
        let operators: Vec<&str>;
        let detail = match node {
            _ if is_leaf || is_cut => text,
            AnyNodeRef::ExprBinOp(operation) => operation.op.as_str(),
            AnyNodeRef::StmtAugAssign(statement) => statement.op.as_str(),
            AnyNodeRef::ExprUnaryOp(operation) => operation.op.as_str(),
            AnyNodeRef::ExprBoolOp(operation) => operation.op.as_str(),
            AnyNodeRef::ExprCompare(chain) => {
                operators = chain.ops.iter().map(CmpOp::as_str).collect();
                &operators.join(", ")
            }
            _ => "",
        };
        self.rows.push(row(self.depth, label, detail, self.source.location(node.range())));
        self.depth += 1;
        if is_leaf || is_cut { TraversalSignal::Skip } else { TraversalSignal::Traverse }
    }

    fn leave_node(&mut self, _: AnyNodeRef<'a>) {
        self.depth -= 1;
    }
}

fn list_scopes(scopes: &Scopes, source: &Source, rows: &mut Vec<Row>) {
    let title = |id: ScopeId| match scopes.all[id].kind {
        ScopeKind::Module => "<module>",
        _ => scopes.all[id].name.as_str(),
    };
    let ancestors = |id: ScopeId| std::iter::successors(scopes.all[id].parent, |&id: &ScopeId| scopes.all[id].parent);
    for (id, scope) in scopes.all.iter().enumerate().filter(|(_, scope)| scope.kind != ScopeKind::Annotations) {
        let (depth, location) = (ancestors(id).count() as u32, source.location(scope.range));
        rows.push(row(depth, &format!("{:?}", scope.kind), title(id), location));
        for (name, symbol) in scope.symbols.iter().filter(|(name, _)| !name.starts_with('.')) {
            let local = if symbol.uses & uses::PARAMETER == 0 { "local" } else { "parameter" };
            let binding = match symbol.binding {
                Binding::Local | Binding::Cell if scope.kind == ScopeKind::Module => "global".into(),
                Binding::Local => local.into(),
                Binding::Cell => format!("{local}, shared through a cell"),
                Binding::Enclosing(owner) => format!("enclosing, from {}", title(owner)),
                Binding::DeclaredGlobal => "global".into(),
                Binding::Global => "global or built-in".into(),
            };
            rows.push(row(depth + 1, name, &binding, location));
        }
    }
}

/// The instructions in a range of indices, but for the marks that expression steps use.
pub fn instructions(code: &CodeUnit, indices: std::ops::Range<usize>) -> impl Iterator<Item = Row> {
    let listed = code.instructions.iter().enumerate().take(indices.end).skip(indices.start);
    listed.filter(|(_, instruction)| instruction.opcode != Opcode::Evaluated).map(|(index, &instruction)| Row {
        index: Some(index as u32),
        ..row(1, instruction.opcode.name(), &describe_argument(code, instruction), instruction.location)
    })
}

fn list_code(code: &CodeUnit, rows: &mut Vec<Row>) {
    rows.push(row(0, &code.qualified_name, "", Location::default()));
    rows.extend(instructions(code, 0..usize::MAX));
    for constant in &code.constants {
        if let Constant::Code(inner) = constant {
            list_code(inner, rows);
        }
    }
}

/// The last thing that an expression does, if that is a look-up.
pub enum Lookup {
    Name(String),
    Attribute(String),
    Binary(BinaryOp),
    Inplace(BinaryOp),
    Compare(CompareOp),
}

/// Splits an expression into its look-up and the source of a tuple of the operands.
pub fn split_lookup(text: &str) -> Option<(Lookup, String)> {
    let source = Source::new(text.trim());
    let tree = syntax::parse(&source, Options::default()).ok()?;
    let Mod::Module(module) = &tree.root else { return None };
    let tuple = |operands: &[&Expr]| {
        let items: String = operands.iter().map(|operand| format!("({}),", &source.text()[operand.range()])).collect();
        format!("({items})")
    };
    let root = match &module.body[..] {
        [Stmt::Expr(statement)] => &*statement.value,
        [Stmt::AugAssign(it)] => {
            return Some((Lookup::Inplace(BinaryOp::ALL[binary_operator(it.op)]), tuple(&[&it.target, &it.value])));
        }
        _ => return None,
    };
    let (lookup, operands): (_, &[&Expr]) = match root {
        Expr::Name(name) => (Lookup::Name(name.id.to_string()), &[]),
        Expr::Attribute(attribute) => (Lookup::Attribute(attribute.attr.to_string()), &[&attribute.value]),
        Expr::BinOp(it) => (Lookup::Binary(BinaryOp::ALL[binary_operator(it.op)]), &[&it.left, &it.right]),
        Expr::Compare(chain) => {
            let ([op], [left, right]): (&[CmpOp], &[Expr]) = (&chain.ops, &chain.operands) else { return None };
            (Lookup::Compare(*CompareOp::ALL.iter().find(|it| it.symbol() == op.as_str())?), &[left, right])
        }
        _ => return None,
    };
    Some((lookup, tuple(operands)))
}

/// Rewrites source to mean on its own what it means inside `unit`: private names are mangled, and `super()` is
/// given its arguments. It then needs `__class__` as a variable.
pub fn as_if_inside(text: &str, unit: &CodeUnit) -> String {
    let path: Vec<_> = unit.qualified_name.split('.').collect();
    let is_class = |&index: &usize| match path.get(index + 1) {
        Some(&next) => next != "<locals>" && !path[index].starts_with('<'),
        None => unit.flags & flags::OPTIMIZED == 0 && !path[index].starts_with('<'),
    };
    let Some(class) = (0..path.len()).rfind(is_class).map(|index| path[index]) else { return text.into() };
    let receiver = unit.variables.first().filter(|_| unit.arg_count > 0);
    let source = Source::new(text);
    let (tokens, mut result, mut copied) = (tokens::tokenize(&source).tokens, String::new(), 0);
    for (index, token) in tokens.iter().enumerate() {
        let word = |ahead: usize| tokens.get(index + ahead).map_or("", |token| token.text(&source));
        let (end, replacement) = match receiver {
            Some(receiver) if [word(0), word(1), word(2)] == ["super", "(", ")"] => {
                (tokens[index + 2].end, format!("super(__class__, {})", receiver.name))
            }
            _ if token.kind == TokenKind::Name => match scopes::private_name(class, word(0)) {
                Some(private) => (token.end, private),
                None => continue,
            },
            _ => continue,
        };
        result += &source.text()[copied..token.start as usize];
        result += &replacement;
        copied = end as usize;
    }
    result + &source.text()[copied..]
}
