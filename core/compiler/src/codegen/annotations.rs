//! Annotations, type parameters and aliases: expressions that become functions, to be evaluated on request.

use ruff_python_ast::name::Name;
use ruff_python_ast::{self as ast, Expr, TypeParam};
use ruff_text_size::{Ranged, TextRange};

use super::Generator;
use super::definitions::{ANNOTATE, DEFAULTS};
use crate::code::{Constant, Location};
use crate::opcode::CompareOp;
use crate::opcode::Opcode::*;
use crate::scopes::{CONDITIONAL_ANNOTATIONS, MODULE, ScopeKind};
use crate::syntax::unparse::unparse;

/// The values of `annotationlib.Format` that compiled code supports.
const VALUE: usize = 1;
const VALUE_WITH_FAKE_GLOBALS: usize = 2;

impl<'a> Generator<'a> {
    /// Starts a function of one parameter, the format, and refuses the formats that it does not support.
    fn enter_lazy_unit(&mut self, kind: ScopeKind, range: TextRange, at: Location) {
        self.enter_unit(kind, range, at.line);
        self.unit.code.positional_only_count = 1;
        self.load_hidden(".format", at);
        self.load_int(VALUE_WITH_FAKE_GLOBALS, at);
        self.emit(Compare, CompareOp::Greater as usize, at);
        let supported = self.jump_ahead(JumpIfFalse, at);
        self.emit(LoadCommon, 1, at);
        self.emit(Raise, 1, at);
        self.place(supported);
    }

    /// `*Ts` stands for the only item of `Ts`.
    fn type_expression(&mut self, expression: &'a Expr, at: Location) {
        if let Expr::Starred(starred) = expression {
            self.expression(&starred.value);
            self.emit(Unpack, 1, at);
        } else {
            self.expression(expression);
        }
    }

    fn annotation(&mut self, annotation: &'a Expr, at: Location) {
        if self.tree.future_annotations {
            self.load_str(&unparse(self.source, annotation), self.at(annotation.range()));
        } else {
            self.type_expression(annotation, at);
        }
    }

    /// Pushes a function's `__annotate__`, if it has annotations. Gives the bit for `MakeFunction`.
    pub(super) fn annotate_function(&mut self, function: &'a ast::StmtFunctionDef, at: Location) -> usize {
        let parameters = &*function.parameters;
        if self.scopes.find(ScopeKind::Annotations, parameters.range).is_none() {
            return 0;
        }
        self.enter_lazy_unit(ScopeKind::Annotations, parameters.range, at);
        // CPython lists the positional-only parameters after the other positional ones.
        let positional = parameters.args.iter().chain(&parameters.posonlyargs).map(|named| &named.parameter);
        let keyword_only = parameters.kwonlyargs.iter().map(|named| &named.parameter);
        let all = positional.chain(parameters.vararg.as_deref()).chain(keyword_only).chain(parameters.kwarg.as_deref());
        let mut annotations = Vec::new();
        for parameter in all {
            annotations.extend(parameter.annotation().map(|value| (self.scope().mangle(&parameter.name.id), value)));
        }
        annotations.extend(function.returns.as_deref().map(|value| (Name::new_static("return"), value)));
        self.begin_pairs(annotations.len(), at);
        for (name, value) in &annotations {
            self.load_str(name, at);
            self.annotation(value, at);
            self.end_pair(annotations.len());
        }
        self.end_pairs(annotations.len(), at);
        self.op(Return, at);
        self.make_function(0, at);
        ANNOTATE
    }

    /// Makes what the annotated assignments of a module or class write to.
    pub(super) fn prepare_annotations(&mut self, at: Location) {
        if self.scope().has_conditional_annotations {
            self.op(BuildSet, at);
            self.access_conditional_set([StoreName, StoreCell], at);
        }
        if self.tree.future_annotations && self.scope().first_annotation.is_some() {
            self.op(SetupAnnotations, at);
        }
    }

    /// The set holds the numbers of the conditional annotations that were reached.
    fn access_conditional_set(&mut self, [in_module, in_class]: [crate::Opcode; 2], at: Location) {
        match self.unit.scope {
            MODULE => self.special(in_module, CONDITIONAL_ANNOTATIONS, at),
            class => self.variable(in_class, &Name::new_static(CONDITIONAL_ANNOTATIONS), class, at),
        }
    }

    /// Defines the function that evaluates the annotations of a module's or class's variables.
    pub(super) fn annotate_variables(&mut self, at: Location) {
        let (id, scope) = (self.unit.scope, self.scope());
        let Some(first) = scope.first_annotation.filter(|_| !scope.annotations.is_empty()) else { return };
        self.enter_lazy_unit(ScopeKind::Annotations, first, at);
        self.op(BuildDict, at);
        for (number, annotation) in scope.annotations.iter().enumerate() {
            let (statement_at, skip) = (self.at(annotation.statement.range), self.label());
            if annotation.is_conditional {
                self.load_int(number, statement_at);
                match id {
                    MODULE => self.special(LoadGlobal, CONDITIONAL_ANNOTATIONS, statement_at),
                    _ => self.variable(LoadCell, &Name::new_static(CONDITIONAL_ANNOTATIONS), id, statement_at),
                }
                self.op(Contains, statement_at);
                self.jump(JumpIfFalse, skip, statement_at);
            }
            self.load_target_name(annotation.statement, statement_at);
            self.expression(&annotation.statement.annotation);
            self.emit(DictAdd, 1, at);
            self.place(skip);
        }
        self.op(Return, at);
        self.make_function(0, at);
        self.special(StoreName, if id == MODULE { "__annotate__" } else { "__annotate_func__" }, at);
    }

    fn load_target_name(&mut self, statement: &ast::StmtAnnAssign, at: Location) {
        let name = statement.target.as_name_expr().map(|name| self.scope().mangle(&name.id));
        self.load_str(&name.unwrap_or_default(), at);
    }

    pub(super) fn annotated_assignment(&mut self, statement: &'a ast::StmtAnnAssign, at: Location) {
        match (&statement.value, &*statement.target) {
            (Some(value), target) => {
                self.expression(value);
                self.assign(target);
            }
            (None, Expr::Attribute(attribute)) => self.evaluate_and_drop(&attribute.value),
            (None, Expr::Subscript(subscript)) => {
                self.evaluate_and_drop(&subscript.value);
                self.evaluate_and_drop(&subscript.slice);
            }
            _ => {}
        }
        let scope = self.scope();
        if !statement.simple || scope.kind.is_function_like() {
            return;
        }
        if self.tree.future_annotations {
            self.annotation(&statement.annotation, at);
            self.special(LoadName, "__annotations__", at);
            self.load_target_name(statement, at);
            self.op(StoreItem, at);
        } else if let Ok(number) =
            scope.annotations.binary_search_by_key(&statement.start(), |other| other.statement.start())
            && scope.annotations[number].is_conditional
        {
            self.access_conditional_set([LoadName, LoadCell], at);
            self.load_int(number, at);
            self.emit(SetAdd, 1, at);
            self.op(Pop, at);
        }
    }

    fn evaluate_and_drop(&mut self, expression: &'a Expr) {
        self.expression(expression);
        self.op(Pop, self.at(expression.range()));
    }

    /// Pushes a function that evaluates a bound, a default or the value of an alias.
    fn lazy_value(&mut self, kind: ScopeKind, value: &'a Expr, at: Location) {
        self.load_const(Constant::Tuple(vec![Constant::Int(VALUE.into())]), at);
        self.enter_lazy_unit(kind, value.range(), at);
        self.type_expression(value, at);
        self.op(Return, at);
        self.make_function(DEFAULTS, at);
    }

    /// Creates and binds the type parameters, and pushes a tuple of them.
    pub(super) fn type_parameters(&mut self, parameters: &'a ast::TypeParams) {
        let mut seen_default = false;
        for parameter in parameters.iter() {
            let (name, at) = (&parameter.name().id, self.at(parameter.range()));
            self.load_str(name, at);
            match parameter {
                TypeParam::TypeVar(variable) => {
                    let bound = variable.bound.as_deref();
                    bound
                        .iter()
                        .for_each(|bound| self.lazy_value(ScopeKind::TypeVariable, bound, self.at(bound.range())));
                    self.emit(MakeTypeVar, bound.map_or(0, |bound| 1 + usize::from(bound.is_tuple_expr())), at);
                }
                TypeParam::TypeVarTuple(_) => self.op(MakeTypeVarTuple, at),
                TypeParam::ParamSpec(_) => self.op(MakeParamSpec, at),
            }
            if let Some(default) = parameter.default() {
                seen_default = true;
                self.lazy_value(ScopeKind::TypeVariable, default, self.at(default.range()));
                self.op(SetTypeDefault, at);
            } else if seen_default {
                let message = format!("non-default type parameter '{}' follows default type parameter", name.as_str());
                self.fail(parameter.range(), &message);
            }
            self.emit(Copy, 1, at);
            self.store_name(name, at);
        }
        self.emit(BuildTuple, parameters.len(), self.at(parameters.first().map_or(parameters.range, Ranged::range)));
    }

    pub(super) fn type_alias(&mut self, alias: &'a ast::StmtTypeAlias, at: Location) {
        let Expr::Name(name) = &*alias.name else { return };
        if let Some(parameters) = &alias.type_params {
            self.enter_unit(ScopeKind::TypeParameters, parameters.range, at.line);
        }
        self.load_str(&name.id, at);
        match &alias.type_params {
            Some(parameters) => self.type_parameters(parameters),
            None => self.load_const(Constant::None, at),
        }
        self.lazy_value(ScopeKind::TypeAlias, &alias.value, at);
        self.op(MakeTypeAlias, at);
        if alias.type_params.is_some() {
            self.op(Return, at);
            self.make_function(0, at);
            self.op(Call, at);
        }
        self.store_name(&name.id, at);
    }
}
