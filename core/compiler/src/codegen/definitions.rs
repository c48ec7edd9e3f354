//! Functions, lambdas and classes.

use ruff_python_ast::name::Name;
use ruff_python_ast::{self as ast, Decorator, Parameters};
use ruff_text_size::Ranged;

use super::constants::{is_constant, names_tuple};
use super::{Generator, NOWHERE, STACK_LIMIT};
use crate::code::{Constant, Location, flags};
use crate::opcode::Opcode::*;
use crate::scopes::{CLASS_CELL, NAMESPACE_CELL, ScopeKind};
use crate::syntax::{definition_range, docstring, literals};

// The bits of the argument of `MakeFunction`.
pub(super) const DEFAULTS: usize = 1;
const KEYWORD_DEFAULTS: usize = 2;
pub(super) const ANNOTATE: usize = 4;
const CLOSURE: usize = 8;

impl<'a> Generator<'a> {
    /// Ends the unit, and makes a function of it and of the `parts` on the stack of the unit around.
    pub(super) fn make_function(&mut self, mut parts: usize, at: Location) {
        let free = &self.frame().free;
        let code = self.finish_unit();
        if !free.is_empty() {
            free.iter().for_each(|(name, owner)| self.variable(LoadClosure, name, *owner, at));
            self.emit(BuildTuple, free.len(), at);
            parts |= CLOSURE;
        }
        self.load_const(Constant::Code(code), at);
        self.emit(MakeFunction, parts, at);
    }

    /// Evaluates the decorators. Gives the first line of the definition.
    fn push_decorators(&mut self, decorators: &'a [Decorator], at: Location) -> u32 {
        decorators.iter().for_each(|decorator| self.expression(&decorator.expression));
        decorators.first().map_or(at.line, |first| self.at(first.expression.range()).line)
    }

    fn decorate_and_bind(&mut self, decorators: &[Decorator], name: &Name, at: Location) {
        for decorator in decorators.iter().rev() {
            self.emit(Call, 1, self.at(decorator.expression.range()));
        }
        self.store_name(name, at);
    }

    /// Pushes the tuple and the dictionary of defaults, where there are any. Gives their bits.
    fn push_defaults(&mut self, parameters: &'a Parameters, at: Location) -> usize {
        let mut parts = 0;
        let positional: Vec<_> =
            parameters.posonlyargs.iter().chain(&parameters.args).filter_map(|p| p.default()).collect();
        if !positional.is_empty() {
            parts |= DEFAULTS;
            if positional.iter().all(|default| is_constant(default)) {
                self.load_const(
                    Constant::Tuple(positional.iter().filter_map(|default| self.constant(default)).collect()),
                    at,
                );
            } else if positional.len() <= STACK_LIMIT {
                positional.iter().for_each(|default| self.expression(default));
                self.emit(BuildTuple, positional.len(), at);
            } else {
                self.op(BuildList, at);
                for default in positional {
                    self.expression(default);
                    self.emit(ListAppend, 1, NOWHERE);
                }
                self.op(ListToTuple, at);
            }
        }
        let count = parameters.kwonlyargs.iter().filter(|parameter| parameter.default.is_some()).count();
        if count > 0 {
            parts |= KEYWORD_DEFAULTS;
            self.begin_pairs(count, at);
            for parameter in &parameters.kwonlyargs {
                if let Some(default) = parameter.default() {
                    self.load_str(&self.scope().mangle(&parameter.name().id), at);
                    self.expression(default);
                    self.end_pair(count);
                }
            }
            self.end_pairs(count, at);
        }
        parts
    }

    fn describe_parameters(&mut self, parameters: &Parameters) {
        let code = &mut self.unit.code;
        code.positional_only_count = parameters.posonlyargs.len() as u32;
        code.arg_count = code.positional_only_count + parameters.args.len() as u32;
        code.keyword_only_count = parameters.kwonlyargs.len() as u32;
        code.flags |= parameters.vararg.as_ref().map_or(0, |_| flags::VAR_ARGS);
        code.flags |= parameters.kwarg.as_ref().map_or(0, |_| flags::VAR_KEYWORDS);
    }

    pub(super) fn lambda(&mut self, lambda: &'a ast::ExprLambda, at: Location) {
        let parts = lambda.parameters.as_ref().map_or(0, |parameters| self.push_defaults(parameters, at));
        self.enter_unit(ScopeKind::Lambda, lambda.range, at.line);
        lambda.parameters.iter().for_each(|parameters| self.describe_parameters(parameters));
        self.expression(&lambda.body);
        self.op(Return, if self.frame().is_generator { NOWHERE } else { self.at(lambda.body.range()) });
        self.make_function(parts, at);
    }

    pub(super) fn function_definition(&mut self, function: &'a ast::StmtFunctionDef) {
        let at = self.at(definition_range(self.source, function.range, &function.decorator_list));
        let first_line = self.push_decorators(&function.decorator_list, at);
        let parts = self.push_defaults(&function.parameters, at);
        if let Some(type_parameters) = &function.type_params {
            // A function of the defaults creates the type parameters, and then the real function.
            self.enter_unit(ScopeKind::TypeParameters, type_parameters.range, first_line);
            self.type_parameters(type_parameters);
            for (bit, name) in [(DEFAULTS, ".defaults"), (KEYWORD_DEFAULTS, ".kwdefaults")] {
                if parts & bit != 0 {
                    self.load_hidden(name, at);
                }
            }
            self.function_object(function, parts, first_line, at);
            self.emit(Swap, 2, at);
            self.op(SetTypeParams, at);
            self.op(Return, at);
            self.make_function(0, at);
            let count = parts.count_ones() as usize;
            (2..=count + 1).rev().for_each(|depth| self.emit(Swap, depth, at));
            self.emit(Call, count, at);
        } else {
            self.function_object(function, parts, first_line, at);
        }
        self.decorate_and_bind(&function.decorator_list, &function.name.id, at);
    }

    fn function_object(&mut self, function: &'a ast::StmtFunctionDef, defaults: usize, first_line: u32, at: Location) {
        let parts = defaults | self.annotate_function(function, at);
        self.enter_unit(ScopeKind::Function, function.range, first_line);
        self.describe_parameters(&function.parameters);
        let docstring = docstring(&function.body);
        if let Some(docstring) = docstring.filter(|_| self.options.optimize < 2) {
            self.add_const(literals::docstring_value(self.source, docstring));
            self.unit.code.flags |= flags::HAS_DOCSTRING;
        }
        self.statements(&function.body[usize::from(docstring.is_some())..]);
        self.return_none();
        self.make_function(parts, at);
    }

    pub(super) fn class_definition(&mut self, class: &'a ast::StmtClassDef) {
        let at = self.at(definition_range(self.source, class.range, &class.decorator_list));
        let first_line = self.push_decorators(&class.decorator_list, at);
        if let Some(type_parameters) = &class.type_params {
            self.enter_unit(ScopeKind::TypeParameters, type_parameters.range, first_line);
            self.type_parameters(type_parameters);
            self.store_name(&Name::new_static(".type_params"), at);
        }
        self.op(LoadBuildClass, at);
        self.class_body(class, first_line);
        self.make_function(0, at);
        self.load_str(&class.name, at);
        self.check_keywords(class.keywords());
        self.call_with(2, class.bases(), class.keywords(), class.type_params.is_some(), at);
        if class.type_params.is_some() {
            self.op(Return, at);
            self.make_function(0, at);
            self.op(Call, at);
        }
        self.decorate_and_bind(&class.decorator_list, &class.name.id, at);
    }

    fn class_body(&mut self, class: &'a ast::StmtClassDef, first_line: u32) {
        self.enter_unit(ScopeKind::Class, class.range, first_line);
        let (id, scope) = (self.unit.scope, self.scope());
        let at = Location { line: first_line, end_line: first_line, ..NOWHERE };
        self.special(LoadName, "__name__", at);
        self.store_special("__module__", at);
        self.load_const(Constant::Str(self.unit.code.qualified_name.clone()), at);
        self.store_special("__qualname__", at);
        self.load_int(first_line as usize, at);
        self.store_special("__firstlineno__", at);
        if class.type_params.is_some() {
            self.load_hidden(".type_params", at);
            self.store_special("__type_params__", at);
        }
        let (namespace_cell, class_cell) = (Name::new_static(NAMESPACE_CELL), Name::new_static(CLASS_CELL));
        if scope.has_cell(NAMESPACE_CELL) {
            self.op(LoadNamespace, at);
            self.variable(StoreCell, &namespace_cell, id, at);
        }
        self.prepare_annotations(at);
        self.namespace_body(&class.body);
        self.annotate_variables(at);

        self.load_const(names_tuple(self.unit.static_attributes.iter().map(Name::as_str)), NOWHERE);
        self.store_special("__static_attributes__", NOWHERE);
        if scope.has_cell(NAMESPACE_CELL) {
            self.variable(LoadClosure, &namespace_cell, id, NOWHERE);
            self.store_special("__classdictcell__", NOWHERE);
        }
        if scope.has_cell(CLASS_CELL) {
            self.variable(LoadClosure, &class_cell, id, NOWHERE);
            self.emit(Copy, 1, NOWHERE);
            self.store_special("__classcell__", NOWHERE);
            self.op(Return, NOWHERE);
        } else {
            self.return_none();
        }
    }

    fn store_special(&mut self, name: &'static str, at: Location) {
        self.special(StoreName, name, at);
    }
}
