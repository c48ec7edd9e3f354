//! `re.Match`.

use std::ops::Range;

use super::matcher::Marks;
use super::pattern::{COPIES, Pattern};
use super::subject::Subject;
use crate::prelude::*;
use crate::types::generic_alias::CLASS_GETITEM;

#[derive(Trace)]
pub struct Match {
    pub pattern: Ref<Pattern>,
    pub string: Value,
    #[untraced]
    pub bounds: Range<usize>,
    #[untraced]
    pub marks: Marks,
}

class! {
    Match {
        name: "Match",
        module: "re",
        doc: "Where a pattern matched, and what its groups captured.",
        methods: &[METHODS, COPIES, CLASS_GETITEM],
    }
}

/// Fills in a template. `index` is its place among the pieces of the result.
pub fn expand(
    template: &Obj<Tuple>,
    subject: &Subject,
    marks: &Marks,
    index: usize,
    out: &mut StrBuilder,
) -> PyResult<()> {
    for piece in template.items() {
        match piece.as_small_int() {
            Some(group) => subject.push_part(marks.span(group as usize).unwrap_or_default(), out),
            None => subject.push_piece(piece, index, out)?,
        }
    }
    Ok(())
}

impl Match {
    fn number(&self, group: Option<&Value>) -> PyResult<usize> {
        let number = match group {
            None => 0,
            Some(group) if ops::has_index(group) => ops::to_clamped_i64(group)?,
            Some(_) if self.pattern.numbers.is_empty() => -1,
            Some(name) => self.pattern.numbers.get(name)?.and_then(|number| number.as_small_int()).unwrap_or(-1),
        };
        if (0..=self.pattern.groups as i64).contains(&number) {
            Ok(number as usize)
        } else {
            bail!(IndexError, "no such group")
        }
    }

    fn text(&self, number: usize, default: Option<&Value>) -> PyResult {
        self.marks.span(number).map_or_else(|| Ok(default.into()), |span| Ok(Subject::of(&self.string)?.part(span)))
    }

    fn ends(&self, number: usize) -> (i64, i64) {
        self.marks.span(number).map_or((-1, -1), |span| (span.start as i64, span.end as i64))
    }

    fn pair(&self, number: usize) -> Value {
        let (start, end) = self.ends(number);
        Tuple::pair(start, end).into()
    }
}

#[methods]
impl Obj<Match> {
    /// Returns the text of a group, or a tuple for several. Group 0 is the whole match.
    fn group(&self, groups: &[Value]) -> PyResult {
        match groups {
            [] | [_] => self.text(self.number(groups.first())?, None),
            _ => {
                Ok(Tuple::from_vec(groups.iter().map(|group| self.__getitem__(group)).collect::<PyResult<_>>()?).into())
            }
        }
    }

    fn __getitem__(&self, key: &Value) -> PyResult {
        self.text(self.number(Some(key))?, None)
    }

    /// Returns the text of every group, with the default for those that took no part.
    #[signature("default=None")]
    fn groups(&self, default: Option<&Value>) -> PyResult<Ref<Tuple>> {
        (1..=self.pattern.groups).map(|number| self.text(number, default)).collect::<PyResult<_>>().map(Tuple::from_vec)
    }

    /// Returns the text of every named group, by its name.
    #[signature("default=None")]
    fn groupdict(&self, default: Option<&Value>) -> PyResult<Ref<Dict>> {
        let groups = Dict::new();
        for (name, number) in self.pattern.numbers.iter() {
            groups.set(&name, self.text(self.number(Some(&number))?, default)?)?;
        }
        Ok(groups)
    }

    /// Returns where the group starts, or -1.
    #[signature("group=0, /")]
    fn start(&self, group: Option<&Value>) -> PyResult<i64> {
        Ok(self.ends(self.number(group)?).0)
    }

    /// Returns where the group ends, or -1.
    #[signature("group=0, /")]
    fn end(&self, group: Option<&Value>) -> PyResult<i64> {
        Ok(self.ends(self.number(group)?).1)
    }

    /// Returns (start, end) for the group.
    #[signature("group=0, /")]
    fn span(&self, group: Option<&Value>) -> PyResult {
        Ok(self.pair(self.number(group)?))
    }

    /// Fills in the template's references to groups, as sub does.
    #[signature("template")]
    fn expand(&self, template: &Value) -> PyResult {
        let (template, subject, mut out) =
            (self.pattern.template(template)?, Subject::of(&self.string)?, StrBuilder::new());
        expand(&template, &subject, &self.marks, 0, &mut out)?;
        Ok(subject.finish(out))
    }

    /// The number of the group that closed last.
    #[getter]
    fn lastindex(&self) -> Option<u32> {
        Some(self.marks.last_group).filter(|&group| group > 0)
    }

    /// The name of the group that closed last.
    #[getter]
    fn lastgroup(&self) -> Option<Value> {
        self.pattern.names.items().get(self.lastindex()? as usize).cloned()
    }

    #[getter]
    fn regs(&self) -> Ref<Tuple> {
        Tuple::from_vec((0..=self.pattern.groups).map(|number| self.pair(number)).collect())
    }

    #[getter]
    fn re(&self) -> Ref<Pattern> {
        self.pattern.clone()
    }

    #[getter]
    fn string(&self) -> Value {
        self.string.clone()
    }

    #[getter]
    fn pos(&self) -> usize {
        self.bounds.start
    }

    #[getter]
    fn endpos(&self) -> usize {
        self.bounds.end
    }

    fn __repr__(&self) -> PyResult<String> {
        let ((start, end), text) = (self.ends(0), ops::repr_now(&self.text(0, None)?)?);
        Ok(format!("<re.Match object; span=({start}, {end}), match={text:.50}>"))
    }
}
