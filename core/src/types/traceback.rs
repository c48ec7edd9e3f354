//! Traceback objects: one link for each frame that an exception has passed through, outermost first.

use vivarium_compiler::Location;

use crate::prelude::*;
use crate::vm::Frame;

#[derive(Trace)]
pub struct Traceback {
    pub next: Var<Option<Ref<Traceback>>>,
    pub frame: Ref<Frame>,
    /// An index into the code's instructions.
    pub instruction: u32,
    /// `None` for the instruction's own line.
    pub line: Option<u32>,
}

class! { Traceback { name: "traceback", doc: "One frame that an exception passed through.", methods: &[METHODS] } }

/// The links that Python may see, outermost first.
pub fn links(first: Option<Ref<Traceback>>) -> impl Iterator<Item = Ref<Traceback>> {
    std::iter::successors(first, |link| link.next.get()).filter(|link| !link.frame.code().is_hidden())
}

impl Drop for Traceback {
    fn drop(&mut self) {
        // The frames further in hold this one as their caller.
        drop(self.next.take());
        self.frame.let_go();
    }
}

impl Traceback {
    pub fn location(&self) -> Location {
        let unit = &self.frame.code().unit;
        match unit.instructions.get(self.instruction as usize).filter(|it| it.location.line != 0) {
            Some(instruction) => instruction.location,
            None => {
                let line = self.line.unwrap_or(unit.first_line);
                Location { line, end_line: line, column: 0, end_column: 0 }
            }
        }
    }

    pub fn line(&self) -> u32 {
        self.line.unwrap_or_else(|| self.location().line)
    }
}

fn as_link(value: &Value) -> PyResult<Option<Ref<Traceback>>> {
    match value.downcast::<Traceback>() {
        None if !value.is_none() => bail!(TypeError, "expected traceback object or None, got '{}'", value.class()),
        link => Ok(link.map(Obj::to_ref)),
    }
}

#[methods]
impl Obj<Traceback> {
    #[signature("tb_next, tb_frame, tb_lasti, tb_lineno")]
    fn __new__(_class: &Class, next: &Value, frame: Ref<Frame>, offset: i64, line: i64) -> PyResult {
        let (instruction, line) = (offset.div_euclid(2) as u32, u32::try_from(line).ok());
        Ok(Traceback { next: Var::new(as_link(next)?), frame, instruction, line }.into_value())
    }

    fn __dir__(&self) -> Ref<List> {
        List::new(["tb_frame", "tb_next", "tb_lasti", "tb_lineno"].map(Value::from).into())
    }

    #[getter]
    fn tb_frame(&self) -> Ref<Frame> {
        self.frame.clone()
    }

    /// As in CPython, an instruction counts as two bytes.
    #[getter]
    fn tb_lasti(&self) -> i64 {
        (i64::from(self.instruction as i32) * 2).max(-1)
    }

    #[getter]
    fn tb_lineno(&self) -> u32 {
        self.line()
    }

    #[getter]
    fn tb_next(&self) -> Option<Ref<Traceback>> {
        links(self.next.get()).next()
    }

    #[setter]
    fn set_tb_next(&self, next: Option<&Value>) -> PyResult<()> {
        let Some(next) = next else { bail!(TypeError, "can't delete tb_next attribute") };
        let next = as_link(next)?;
        if std::iter::successors(next.clone(), |link| link.next.get()).any(|link| link.is(self)) {
            bail!(ValueError, "traceback loop detected");
        }
        self.next.set(next);
        Ok(())
    }
}
