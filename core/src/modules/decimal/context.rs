//! `Context`: how to round, which conditions have been met, and which of them raise.

use super::arithmetic::{LIMIT, Work, condition};
use super::number::{Decimal, Rounding};
use super::{convert, required};
use crate::modules::contextvars::{ContextVar, changes};
use crate::prelude::*;
use crate::vm::threads;

#[derive(Clone, Trace)]
pub struct Context {
    /// Its status is always zero.
    work: Cell<Work>,
    capitals: Cell<bool>,
    flags: Cell<u32>,
    traps: Cell<u32>,
}

class! {
    Context {
        name: "Context",
        module: "decimal",
        doc: "The precision and rounding of decimal arithmetic, with its flags and traps.",
        flags: class_flags::SUBCLASSABLE,
        methods: &[METHODS, OPERATIONS],
    }
}

const ROUNDINGS: [(&str, Rounding); 8] = [
    ("ROUND_UP", Rounding::Up),
    ("ROUND_DOWN", Rounding::Down),
    ("ROUND_CEILING", Rounding::Ceiling),
    ("ROUND_FLOOR", Rounding::Floor),
    ("ROUND_HALF_UP", Rounding::HalfUp),
    ("ROUND_HALF_DOWN", Rounding::HalfDown),
    ("ROUND_HALF_EVEN", Rounding::HalfEven),
    ("ROUND_05UP", Rounding::ZeroFiveUp),
];

pub fn rounding_named(name: &Value) -> PyResult<Rounding> {
    let name = name.downcast::<Str>().and_then(|name| name.as_ascii());
    ROUNDINGS.iter().find(|(known, _)| name == Some(known)).map(|(_, rounding)| *rounding).ok_or_else(|| {
        error!(
            TypeError,
            "valid values for rounding are:\n  [ROUND_CEILING, ROUND_FLOOR, ROUND_UP, ROUND_DOWN,\n   \
             ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN,\n   ROUND_05UP]"
        )
    })
}

state!(fn variable() -> Ref<ContextVar> = ContextVar::named("current_context"));
state!(fn template() -> Ref<Context> = Context {
    work: Cell::new(Work { precision: 28, lowest: -999_999, highest: 999_999, ..Work::WIDEST }),
    capitals: Cell::new(true),
    flags: Cell::new(0),
    traps: Cell::new(condition::ANY_INVALID | condition::DIVISION_BY_ZERO | condition::OVERFLOW),
}.into_object());

/// The current context, for as long as the thread and the count of changes to context variables are these.
type Remembered = (Cell<(u64, u64)>, Var<Option<Ref<Context>>>);
fixed_state!(fn remembered() -> Remembered = (Cell::new((0, 0)), Var::new(None)));

#[inline]
pub fn current() -> PyResult<Ref<Context>> {
    let ((when, context), now) = (remembered(), (threads::current_id(), changes().get()));
    match context.get() {
        Some(context) if when.get() == now => Ok(context),
        _ => look_up_current().inspect(|found| (when.set(now), context.set(Some(found.clone()))).0),
    }
}

#[cold]
fn look_up_current() -> PyResult<Ref<Context>> {
    if let Some(context) = variable().value_now()?.and_then(|context| context.into_ref().ok()) {
        return Ok(context);
    }
    let context = Context { flags: Cell::new(0), ..Context::clone(template()) }.into_object();
    variable().assign(context.clone().into()).map(|()| context)
}

pub fn given_or_current(context: Option<&Value>) -> PyResult<Ref<Context>> {
    let Some(context) = context else { return current() };
    context.downcast().map(Obj::to_ref).ok_or_else(|| error!(TypeError, "optional argument must be a context"))
}

pub type Unary = fn(&mut Work, &Decimal) -> PyResult<Decimal>;
pub type Binary = fn(&mut Work, &Decimal, &Decimal) -> PyResult<Decimal>;

impl Context {
    pub fn work(&self) -> Work {
        self.work.get()
    }

    pub fn exponent_mark(&self) -> u8 {
        if self.capitals.get() { b'E' } else { b'e' }
    }

    /// Sets flags that no trap may turn into an exception.
    pub fn note(&self, status: u32) {
        self.flags.set(self.flags.get() | status);
    }

    /// Sets the flags, and raises if any is trapped.
    #[inline]
    pub fn signal(&self, status: u32) -> PyResult<()> {
        #[cold]
        fn raise(trapped: u32) -> PyResult<()> {
            call_method(&Context::class().as_value(), name!("_raise"), &[trapped.into()]).wait().map(drop)
        }
        self.note(status);
        if status & self.traps.get() == 0 { Ok(()) } else { raise(status & self.traps.get()) }
    }

    #[inline]
    pub fn run(&self, operation: impl FnOnce(&mut Work) -> PyResult<Decimal>) -> PyResult {
        let mut work = self.work();
        let result = operation(&mut work)?;
        self.signal(work.status).map(|()| result.into_value())
    }

    pub fn unary(&self, operation: Unary, number: &Value) -> PyResult {
        self.run(|work| operation(work, required(number, &mut None)?))
    }

    pub fn binary(&self, operation: Binary, left: &Value, right: &Value) -> PyResult {
        self.run(|work| operation(work, required(left, &mut None)?, required(right, &mut None)?))
    }

    pub fn quotient_and_remainder(&self, left: &Decimal, right: &Decimal) -> PyResult {
        let mut work = self.work();
        let (quotient, remainder) = (work.divide_int(left, right)?, work.remainder(left, right)?);
        self.signal(work.status).map(|()| Tuple::pair(quotient.into_value(), remainder.into_value()).into())
    }

    fn change(&self, change: impl FnOnce(&mut Work)) {
        let mut work = self.work();
        change(&mut work);
        self.work.set(work);
    }
}

fn present(value: Option<&Value>) -> PyResult<&Value> {
    value.ok_or_else(|| error!(AttributeError, "context attributes cannot be deleted"))
}

fn within(value: Option<&Value>, range: std::ops::RangeInclusive<i64>, complaint: &str) -> PyResult<i64> {
    let value = present(value)?;
    if !crate::types::int::is_int(value) {
        bail!(TypeError, "an integer is required");
    }
    Some(ops::to_i64(value)?).filter(|number| range.contains(number)).ok_or_else(|| error!(ValueError, "{complaint}"))
}

struct Functions;

#[functions]
impl Functions {
    /// Returns the context that arithmetic now uses.
    fn getcontext() -> PyResult<Ref<Context>> {
        current()
    }

    fn make_current(context: Ref<Context>) -> PyResult<()> {
        variable().assign(context.into())
    }

    fn default_context() -> Ref<Context> {
        template().clone()
    }
}

#[methods]
impl Obj<Context> {
    fn __new__(class: &Class, _args: Args) -> PyResult<Ref<Context>> {
        Context::clone(template()).into_instance_of(class)
    }

    #[getter]
    fn prec(&self) -> i64 {
        self.work().precision
    }

    #[setter]
    fn set_prec(&self, value: Option<&Value>) -> PyResult<()> {
        within(value, 1..=LIMIT, "valid range for prec is [1, MAX_PREC]")
            .map(|it| self.change(|work| work.precision = it))
    }

    #[getter]
    fn Emin(&self) -> i64 {
        self.work().lowest
    }

    #[setter]
    fn set_Emin(&self, value: Option<&Value>) -> PyResult<()> {
        within(value, -LIMIT..=0, "valid range for Emin is [MIN_EMIN, 0]")
            .map(|it| self.change(|work| work.lowest = it))
    }

    #[getter]
    fn Emax(&self) -> i64 {
        self.work().highest
    }

    #[setter]
    fn set_Emax(&self, value: Option<&Value>) -> PyResult<()> {
        within(value, 0..=LIMIT, "valid range for Emax is [0, MAX_EMAX]")
            .map(|it| self.change(|work| work.highest = it))
    }

    #[getter]
    fn clamp(&self) -> u8 {
        self.work().clamp.into()
    }

    #[setter]
    fn set_clamp(&self, value: Option<&Value>) -> PyResult<()> {
        within(value, 0..=1, "valid values for clamp are 0 or 1").map(|it| self.change(|work| work.clamp = it == 1))
    }

    #[getter]
    fn capitals(&self) -> u8 {
        self.capitals.get().into()
    }

    #[setter]
    fn set_capitals(&self, value: Option<&Value>) -> PyResult<()> {
        within(value, 0..=1, "valid values for capitals are 0 or 1").map(|it| self.capitals.set(it == 1))
    }

    #[getter]
    fn rounding(&self) -> &'static Obj<Str> {
        Str::intern(ROUNDINGS[self.work().rounding as usize].0)
    }

    #[setter]
    fn set_rounding(&self, value: Option<&Value>) -> PyResult<()> {
        rounding_named(present(value)?).map(|it| self.change(|work| work.rounding = it))
    }

    #[getter]
    fn _flags(&self) -> u32 {
        self.flags.get()
    }

    #[setter]
    fn set__flags(&self, bits: i64) {
        self.flags.set(bits as u32);
    }

    #[getter]
    fn _traps(&self) -> u32 {
        self.traps.get()
    }

    #[setter]
    fn set__traps(&self, bits: i64) {
        self.traps.set(bits as u32);
    }

    fn _signal(&self, status: i64) -> PyResult<()> {
        self.signal(status as u32)
    }

    /// Returns the lowest exponent that a result can have.
    fn Etiny(&self) -> i64 {
        self.work().tiny()
    }

    /// Returns the highest exponent that a result of full precision can have.
    fn Etop(&self) -> i64 {
        self.work().top()
    }

    /// Returns a context with the same settings and flags.
    fn copy(&self) -> Value {
        Context::clone(self).into_value()
    }

    /// Makes a Decimal, rounded by this context.
    fn create_decimal(&self, num: Option<&Value>) -> PyResult {
        self.run(|work| {
            let zero = Value::int32(0);
            let source = num.unwrap_or(&zero);
            let number = convert(source, work, false)?;
            let has_long_payload = number.is_nan()
                && !number.coefficient.is_zero()
                && number.digits() > work.precision - i64::from(work.clamp);
            if has_long_payload { work.refuse(condition::SYNTAX) } else { work.finish(number) }
        })
    }

    /// Returns the whole quotient and the remainder.
    fn divmod(&self, x: &Value, y: &Value) -> PyResult {
        self.quotient_and_remainder(required(x, &mut None)?, required(y, &mut None)?)
    }

    /// Returns a to the power of b, or the remainder of that by a modulus.
    #[signature("a, b, modulo=None")]
    pub fn power(&self, a: &Value, b: &Value, modulo: Option<&Value>) -> Outcome {
        let mut work = self.work();
        if modulo.is_none()
            && let Some(power) = work.whole_power(required(a, &mut None)?, required(b, &mut None)?)?
        {
            return self.signal(work.status).and_then(|()| ready(power.into_value()));
        }
        call_method(&self.as_value(), name!("_power"), &[a.clone(), b.clone(), modulo.into()])
    }

    /// Converts an operand to exactly a Decimal, without rounding it.
    fn copy_decimal(&self, x: &Value) -> PyResult {
        required(x, &mut None).map(|number| number.clone().into_value())
    }

    /// Writes a number, with any exponent a multiple of three.
    fn to_eng_string(&self, x: &Value) -> PyResult<Ref<Str>> {
        Ok(Str::from_units(&required(x, &mut None)?.text(true, &|| Ok(self.exponent_mark()))?))
    }

    /// Writes a number as str does.
    fn to_sci_string(&self, x: &Value) -> PyResult<Ref<Str>> {
        Ok(Str::from_units(&required(x, &mut None)?.text(false, &|| Ok(self.exponent_mark()))?))
    }
}

macro_rules! operations {
    ($($unary:ident)*; $($binary:ident)*) => {
        #[methods(OPERATIONS)]
        impl Obj<Context> {
            $(fn $unary(&self, x: &Value) -> PyResult {
                self.unary(Work::$unary, x)
            })*

            $(fn $binary(&self, x: &Value, y: &Value) -> PyResult {
                self.binary(Work::$binary, x, y)
            })*
        }
    };
}

operations!(abs minus normalize plus sqrt to_integral_exact to_integral_value;
    add compare divide divide_int multiply quantize remainder subtract);
