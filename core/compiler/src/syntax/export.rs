//! The tree in the shapes of Python's `ast` module, flattened so that each node follows its fields.

use ruff_python_ast::{self as ast, Expr, Identifier, Mod, Pattern, Singleton, Stmt, TypeParam};
use ruff_text_size::{Ranged, TextRange};

use super::pieces::{Pieces, field_source};
use super::unparse::conversion;
use super::{Source, definition_range, literals};
use crate::code::{Constant, Location};
use crate::{CompileError, CompileWarning, Mode, Options};

pub enum Item {
    Value(Constant),
    /// A list of that many of the things before it.
    List(usize),
    /// A class of node, which takes as many of the things before it as it has fields.
    Node(&'static str, Location),
    /// A family of nodes with no fields, such as the operators, and the index of one.
    Member(&'static str, u8),
}

pub fn export(text: &str, options: Options) -> Result<(Vec<Item>, Vec<CompileWarning>), CompileError> {
    crate::with_stack(|| {
        let source = Source::new(text);
        let tree = super::parse(&source, options)?;
        let mut writer = Writer { source: &source, items: Vec::new() };
        match &tree.root {
            Mod::Expression(root) => writer.expression(&root.body).plain("Expression"),
            Mod::Module(root) if options.mode == Mode::Single => writer.block(&root.body).plain("Interactive"),
            Mod::Module(root) => writer.block(&root.body).list(0).plain("Module"),
        };
        Ok((writer.items, tree.warnings))
    })
}

struct Writer<'a> {
    source: &'a Source<'a>,
    items: Vec<Item>,
}

impl Writer<'_> {
    #[inline(never)]
    fn push(&mut self, item: Item) -> &mut Self {
        self.items.push(item);
        self
    }

    fn value(&mut self, value: Constant) -> &mut Self {
        self.push(Item::Value(value))
    }

    fn none(&mut self) -> &mut Self {
        self.value(Constant::None)
    }

    fn number(&mut self, number: i32) -> &mut Self {
        self.value(Constant::Int(number.into()))
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.value(Constant::Str(text.into()))
    }

    fn name(&mut self, name: &Option<Identifier>) -> &mut Self {
        match name {
            Some(name) => self.text(name),
            None => self.none(),
        }
    }

    fn list(&mut self, count: usize) -> &mut Self {
        self.push(Item::List(count))
    }

    fn node(&mut self, class: &'static str, range: TextRange) -> &mut Self {
        self.push(Item::Node(class, self.source.location(range)))
    }

    fn plain(&mut self, class: &'static str) -> &mut Self {
        self.push(Item::Node(class, Location::default()))
    }

    fn member(&mut self, family: &'static str, index: u8) -> &mut Self {
        self.push(Item::Member(family, index))
    }

    fn context(&mut self, context: ast::ExprContext) -> &mut Self {
        self.member("expr_context", context as u8)
    }

    fn each<T>(&mut self, items: &[T], write: for<'w> fn(&'w mut Self, &T) -> &'w mut Self) -> &mut Self {
        for item in items {
            write(self, item);
        }
        self.list(items.len())
    }

    fn block(&mut self, body: &[Stmt]) -> &mut Self {
        self.each(body, Self::statement)
    }

    fn expressions(&mut self, items: &[Expr]) -> &mut Self {
        self.each(items, Self::expression)
    }

    fn optional(&mut self, expression: Option<&Expr>) -> &mut Self {
        match expression {
            Some(expression) => self.expression(expression),
            None => self.none(),
        }
    }

    fn boxed(&mut self, expression: &Option<Box<Expr>>) -> &mut Self {
        self.optional(expression.as_deref())
    }

    fn statement(&mut self, statement: &Stmt) -> &mut Self {
        let mut range = statement.range();
        let (_, class) = match statement {
            Stmt::FunctionDef(it) => {
                range = definition_range(self.source, range, &it.decorator_list);
                self.text(&it.name).parameters(&it.parameters).block(&it.body).decorators(&it.decorator_list);
                let class = if it.is_async { "AsyncFunctionDef" } else { "FunctionDef" };
                (self.boxed(&it.returns).none().type_parameters(&it.type_params), class)
            }
            Stmt::ClassDef(it) => {
                range = definition_range(self.source, range, &it.decorator_list);
                self.text(&it.name).expressions(it.bases()).keywords(it.keywords()).block(&it.body);
                (self.decorators(&it.decorator_list).type_parameters(&it.type_params), "ClassDef")
            }
            Stmt::Return(it) => (self.boxed(&it.value), "Return"),
            Stmt::Delete(it) => (self.expressions(&it.targets), "Delete"),
            Stmt::TypeAlias(it) => {
                (self.expression(&it.name).type_parameters(&it.type_params).expression(&it.value), "TypeAlias")
            }
            Stmt::Assign(it) => (self.expressions(&it.targets).expression(&it.value).none(), "Assign"),
            Stmt::AugAssign(it) => {
                (self.expression(&it.target).member("operator", it.op as u8).expression(&it.value), "AugAssign")
            }
            Stmt::AnnAssign(it) => {
                self.expression(&it.target).expression(&it.annotation);
                (self.boxed(&it.value).number(it.simple.into()), "AnnAssign")
            }
            Stmt::For(it) => {
                self.expression(&it.target).expression(&it.iter).block(&it.body).block(&it.orelse);
                (self.none(), if it.is_async { "AsyncFor" } else { "For" })
            }
            Stmt::While(it) => (self.expression(&it.test).block(&it.body).block(&it.orelse), "While"),
            Stmt::If(it) => (self.expression(&it.test).block(&it.body).alternatives(it), "If"),
            Stmt::With(it) => {
                self.each(&it.items, |w, it| w.expression(&it.context_expr).boxed(&it.optional_vars).plain("withitem"));
                (self.block(&it.body).none(), if it.is_async { "AsyncWith" } else { "With" })
            }
            Stmt::Match(it) => (self.expression(&it.subject).each(&it.cases, Self::case), "Match"),
            Stmt::Raise(it) => (self.boxed(&it.exc).boxed(&it.cause), "Raise"),
            Stmt::Try(it) => {
                self.block(&it.body).each(&it.handlers, |w, ast::ExceptHandler::ExceptHandler(it)| {
                    w.boxed(&it.type_).name(&it.name).block(&it.body).node("ExceptHandler", it.range)
                });
                (self.block(&it.orelse).block(&it.finalbody), if it.is_star { "TryStar" } else { "Try" })
            }
            Stmt::Assert(it) => (self.expression(&it.test).boxed(&it.msg), "Assert"),
            Stmt::Import(it) => (self.aliases(&it.names), "Import"),
            Stmt::ImportFrom(it) => (self.name(&it.module).aliases(&it.names).number(it.level as i32), "ImportFrom"),
            Stmt::Global(it) => (self.names(&it.names), "Global"),
            Stmt::Nonlocal(it) => (self.names(&it.names), "Nonlocal"),
            Stmt::Expr(it) => (self.expression(&it.value), "Expr"),
            Stmt::Break(_) => (&mut *self, "Break"),
            Stmt::Continue(_) => (&mut *self, "Continue"),
            Stmt::Pass(_) | Stmt::IpyEscapeCommand(_) => (&mut *self, "Pass"),
        };
        self.node(class, range)
    }

    /// Each `elif` is an `if` inside an `else`.
    fn alternatives(&mut self, statement: &ast::StmtIf) -> &mut Self {
        let clauses = &statement.elif_else_clauses;
        for clause in clauses {
            if let Some(test) = &clause.test {
                self.expression(test);
            }
            self.block(&clause.body);
        }
        if clauses.last().is_none_or(|last| last.test.is_some()) {
            self.list(0);
        }
        for clause in clauses.iter().rev().filter(|clause| clause.test.is_some()) {
            self.node("If", clause.range.cover_offset(statement.end())).list(1);
        }
        self
    }

    fn names(&mut self, names: &[Identifier]) -> &mut Self {
        self.each(names, |w, name| w.text(name))
    }

    fn aliases(&mut self, aliases: &[ast::Alias]) -> &mut Self {
        self.each(aliases, |w, it| w.text(&it.name).name(&it.asname).node("alias", it.range))
    }

    fn decorators(&mut self, decorators: &[ast::Decorator]) -> &mut Self {
        self.each(decorators, |w, it| w.expression(&it.expression))
    }

    fn keywords(&mut self, keywords: &[ast::Keyword]) -> &mut Self {
        self.each(keywords, |w, it| w.name(&it.arg).expression(&it.value).node("keyword", it.range))
    }

    fn type_parameters(&mut self, parameters: &Option<Box<ast::TypeParams>>) -> &mut Self {
        self.each(parameters.as_ref().map_or(&[], |it| &it.type_params), |w, parameter| {
            w.text(parameter.name());
            let (_, class) = match parameter {
                TypeParam::TypeVar(it) => (w.boxed(&it.bound), "TypeVar"),
                TypeParam::TypeVarTuple(_) => (&mut *w, "TypeVarTuple"),
                TypeParam::ParamSpec(_) => (&mut *w, "ParamSpec"),
            };
            w.optional(parameter.default()).node(class, parameter.range())
        })
    }

    fn parameter(&mut self, parameter: Option<&ast::Parameter>) -> &mut Self {
        let Some(it) = parameter else { return self.none() };
        self.text(&it.name).boxed(&it.annotation).none().node("arg", TextRange::new(it.name.start(), it.end()))
    }

    fn named_parameters(&mut self, parameters: &[ast::ParameterWithDefault]) -> &mut Self {
        self.each(parameters, |w, it| w.parameter(Some(&it.parameter)))
    }

    fn parameters(&mut self, it: &ast::Parameters) -> &mut Self {
        self.named_parameters(&it.posonlyargs).named_parameters(&it.args).parameter(it.vararg.as_deref());
        self.named_parameters(&it.kwonlyargs).each(&it.kwonlyargs, |w, it| w.boxed(&it.default));
        self.parameter(it.kwarg.as_deref());
        let mut count = 0;
        for default in it.posonlyargs.iter().chain(&it.args).filter_map(|it| it.default()) {
            self.expression(default);
            count += 1;
        }
        self.list(count).plain("arguments")
    }

    fn clauses(&mut self, clauses: &[ast::Comprehension]) -> &mut Self {
        self.each(clauses, |w, it| {
            w.expression(&it.target).expression(&it.iter).expressions(&it.ifs);
            w.number(it.is_async.into()).plain("comprehension")
        })
    }

    fn expression(&mut self, expression: &Expr) -> &mut Self {
        let class = crate::with_stack(|| self.fields(expression).1);
        self.node(class, expression.range())
    }

    fn fields(&mut self, expression: &Expr) -> (&mut Self, &'static str) {
        match expression {
            Expr::BoolOp(it) => (self.member("boolop", it.op as u8).expressions(&it.values), "BoolOp"),
            Expr::Named(it) => (self.expression(&it.target).expression(&it.value), "NamedExpr"),
            Expr::BinOp(outermost) => {
                let spine = super::left_spine(outermost);
                self.expression(&spine[spine.len() - 1].left);
                for it in spine[1..].iter().rev() {
                    self.member("operator", it.op as u8).expression(&it.right).node("BinOp", it.range);
                }
                (self.member("operator", outermost.op as u8).expression(&outermost.right), "BinOp")
            }
            Expr::UnaryOp(it) => (self.member("unaryop", it.op as u8).expression(&it.operand), "UnaryOp"),
            Expr::Lambda(it) => {
                self.parameters(it.parameters.as_deref().unwrap_or(&ast::Parameters::default()));
                (self.expression(&it.body), "Lambda")
            }
            Expr::If(it) => (self.expression(&it.test).expression(&it.body).expression(&it.orelse), "IfExp"),
            Expr::Dict(it) => {
                self.each(&it.items, |w, it| w.optional(it.key.as_ref()));
                (self.each(&it.items, |w, it| w.expression(&it.value)), "Dict")
            }
            Expr::Set(it) => (self.expressions(&it.elts), "Set"),
            Expr::ListComp(it) => (self.expression(&it.elt).clauses(&it.generators), "ListComp"),
            Expr::SetComp(it) => (self.expression(&it.elt).clauses(&it.generators), "SetComp"),
            Expr::DictComp(it) => (self.boxed(&it.key).expression(&it.value).clauses(&it.generators), "DictComp"),
            Expr::Generator(it) => (self.expression(&it.elt).clauses(&it.generators), "GeneratorExp"),
            Expr::Await(it) => (self.expression(&it.value), "Await"),
            Expr::Yield(it) => (self.boxed(&it.value), "Yield"),
            Expr::YieldFrom(it) => (self.expression(&it.value), "YieldFrom"),
            Expr::Compare(it) => {
                self.expression(&it.operands[0]).each(&it.ops, |w, &operator| w.member("cmpop", operator as u8));
                (self.expressions(&it.operands[1..]), "Compare")
            }
            Expr::Call(it) => {
                self.expression(&it.func);
                match &*it.arguments.args {
                    [only @ Expr::Generator(ast::ExprGenerator { parenthesized: false, .. })] => {
                        self.fields(only).0.node("GeneratorExp", it.arguments.range).list(1)
                    }
                    arguments => self.expressions(arguments),
                };
                (self.keywords(&it.arguments.keywords), "Call")
            }
            Expr::FString(it) => (self.pieces(Pieces::formatted(self.source, it), false), "JoinedStr"),
            Expr::TString(it) => (self.pieces(Pieces::template(self.source, it), true), "TemplateStr"),
            Expr::Attribute(it) => (self.expression(&it.value).text(&it.attr).context(it.ctx), "Attribute"),
            Expr::Subscript(it) => (self.expression(&it.value).expression(&it.slice).context(it.ctx), "Subscript"),
            Expr::Starred(it) => (self.expression(&it.value).context(it.ctx), "Starred"),
            Expr::Name(it) => (self.text(&it.id).context(it.ctx), "Name"),
            Expr::List(it) => (self.expressions(&it.elts).context(it.ctx), "List"),
            Expr::Tuple(it) => (self.expressions(&it.elts).context(it.ctx), "Tuple"),
            Expr::Slice(it) => (self.boxed(&it.lower).boxed(&it.upper).boxed(&it.step), "Slice"),
            _ => {
                self.value(literals::value(self.source, expression).unwrap_or(Constant::None));
                (self.kind(expression.range()), "Constant")
            }
        }
    }

    fn kind(&mut self, range: TextRange) -> &mut Self {
        let text = &self.source.text()[range];
        if text.starts_with("u'") || text.starts_with("u\"") { self.text("u") } else { self.none() }
    }

    fn pieces(&mut self, pieces: Pieces, is_template: bool) -> &mut Self {
        let mut count = 0;
        for piece in pieces.0 {
            if !piece.text.is_empty() {
                self.value(piece.text.into_constant()).none().node("Constant", piece.range.unwrap_or_default());
                count += 1;
            }
            let Some((field, is_raw)) = piece.field else { continue };
            self.expression(&field.expression);
            if is_template {
                self.text(&field_source(self.source, field));
            }
            self.number([-1, b's'.into(), b'r'.into(), b'a'.into()][conversion(field) as usize]);
            match &field.format_spec {
                Some(spec) => {
                    let with_colon = spec.range.sub_start(1.into());
                    self.pieces(Pieces::spec(self.source, spec, is_raw), false).node("JoinedStr", with_colon)
                }
                None => self.none(),
            };
            self.node(if is_template { "Interpolation" } else { "FormattedValue" }, field.range);
            count += 1;
        }
        self.list(count)
    }

    fn case(&mut self, case: &ast::MatchCase) -> &mut Self {
        self.pattern(&case.pattern).boxed(&case.guard).block(&case.body).plain("match_case")
    }

    fn patterns(&mut self, patterns: &[Pattern]) -> &mut Self {
        self.each(patterns, Self::pattern)
    }

    fn pattern(&mut self, pattern: &Pattern) -> &mut Self {
        let (_, class) = match pattern {
            Pattern::MatchValue(it) => (self.expression(&it.value), "MatchValue"),
            Pattern::MatchSingleton(it) if it.value == Singleton::None => (self.none(), "MatchSingleton"),
            Pattern::MatchSingleton(it) => (self.value(Constant::Bool(it.value == Singleton::True)), "MatchSingleton"),
            Pattern::MatchSequence(it) => (self.patterns(&it.patterns), "MatchSequence"),
            Pattern::MatchMapping(it) => {
                let pairs: Vec<_> = it.key_pattern_pairs().collect();
                self.each(&pairs, |w, pair| w.expression(pair.0)).each(&pairs, |w, pair| w.pattern(pair.1));
                (self.name(&it.rest().cloned()), "MatchMapping")
            }
            Pattern::MatchClass(it) => {
                let positional: Vec<_> = it.arguments.iter_positionals().collect();
                let keywords: &Vec<_> = &super::pattern_keywords(it).collect();
                self.expression(&it.cls)
                    .each(&positional, |w, it| w.pattern(it))
                    .each(keywords, |w, it| w.text(&it.attr));
                (self.each(keywords, |w, it| w.pattern(&it.pattern)), "MatchClass")
            }
            Pattern::MatchStar(it) => (self.name(&it.name), "MatchStar"),
            Pattern::MatchAs(it) => match &it.pattern {
                Some(inner) => (self.pattern(inner).name(&it.name), "MatchAs"),
                None => (self.none().name(&it.name), "MatchAs"),
            },
            Pattern::MatchOr(it) => (self.patterns(&it.patterns), "MatchOr"),
        };
        self.node(class, pattern.range())
    }
}
