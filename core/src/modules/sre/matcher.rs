//! A backtracking matcher. What is left to try is on a stack of its own, and it polls, so Stop always works.

use std::ops::Range;

use smallvec::SmallVec;

use super::program::{AT_END_STRING, Program, folded, is_word, op, plain};
use crate::prelude::*;
use crate::types::str::Units;

const UNSET: u32 = u32::MAX;

/// Where each group starts and ends. Group 0 is the whole match.
#[derive(Clone)]
pub struct Marks {
    positions: SmallVec<u32, 10>,
    /// The group that closed last, or 0.
    pub last_group: u32,
}

impl Marks {
    pub fn span(&self, group: usize) -> Option<Range<usize>> {
        let &[start, end] = self.positions.as_chunks().0.get(group)?;
        (end != UNSET && start <= end).then_some(start as usize..end as usize)
    }

    pub fn whole(&self) -> Range<usize> {
        self.span(0).unwrap_or_default()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Search,
    Match,
    FullMatch,
}

/// One round of a general repeat. Rounds never change, so going back to an earlier one needs no undoing.
#[derive(Clone, Copy)]
struct Round {
    repeat: usize,
    count: u32,
    /// Where the round began, if it was optional. One that matches nothing is the last.
    start: u32,
    outer: u32,
}

#[derive(Clone, Copy)]
enum Retry {
    Here,
    /// The place is that of the next alternative.
    Branch,
    /// A greedy repeat of one character can give characters back, down to this position.
    Fewer(u32),
    /// A lazy repeat of one character can take more, up to this position.
    More(u32),
    AnotherRound,
}

#[derive(Clone, Copy)]
enum Entry {
    Mark { index: u32, position: u32, last_group: u32 },
    Choice { retry: Retry, at: u32, position: u32, round: u32, rounds: u32 },
}

// Kept between matches, to spare an allocation.
state!(fn spare_stack() -> Cell<Vec<Entry>> = Cell::default());

pub struct Matcher<'a> {
    program: &'a Program,
    text: Units<'a>,
    end: usize,
    mode: Mode,
    /// An empty match here does not count.
    barred: Option<usize>,
    marks: Marks,
    stack: Vec<Entry>,
    rounds: Vec<Round>,
}

impl Drop for Matcher<'_> {
    fn drop(&mut self) {
        if self.stack.capacity() <= 1024 {
            self.stack.clear();
            spare_stack().set(std::mem::take(&mut self.stack));
        }
    }
}

impl<'a> Matcher<'a> {
    /// `end` is within the text.
    pub fn new(program: &'a Program, groups: usize, text: Units<'a>, end: usize, mode: Mode) -> Matcher<'a> {
        let marks = Marks { positions: smallvec::from_elem(UNSET, 2 * groups + 2), last_group: 0 };
        Matcher { program, text, end, mode, barred: None, marks, stack: spare_stack().take(), rounds: Vec::new() }
    }

    pub fn find(mut self, mut start: usize, must_advance: bool) -> PyResult<Option<Marks>> {
        let program = self.program;
        let (body, shortest) = if program.word(0) == op::INFO { (program.skip(1), program.word(3)) } else { (0, 0) };
        let Some(mut last) = self.end.checked_sub(shortest as usize) else { return Ok(None) };
        if self.mode != Mode::Search || program.word(body) == op::AT && matches!(program.word(body + 1), 0 | 2) {
            last = last.min(start);
        }
        self.barred = must_advance.then_some(start);
        while start <= last {
            if start < last {
                let openers = program.openers(body);
                start += match self.text {
                    Units::One(text) => {
                        text[start..last].iter().take_while(|&&byte| !openers[usize::from(byte)]).count()
                    }
                    _ => (start..last).take_while(|&at| openers.get(self.at(at) as usize) == Some(&false)).count(),
                };
            }
            self.rounds.clear();
            if let Some(end) = self.run(body, start, true)? {
                self.marks.positions[..2].copy_from_slice(&[start as u32, end as u32]);
                return Ok(Some(Marks { positions: std::mem::take(&mut self.marks.positions), ..self.marks }));
            }
            start += 1;
        }
        Ok(None)
    }

    #[inline(always)]
    #[allow(clippy::useless_conversion)] // One of the widths is `u32` already.
    fn at(&self, position: usize) -> u32 {
        crate::with_units!(self.text, |units| units.get(position).map_or(0, |&unit| unit.into()))
    }

    #[inline(always)]
    fn accepts(&self, at: usize, position: usize) -> bool {
        position < self.end && self.program.accepts(at, self.at(position))
    }

    /// False if the code at `at` plainly cannot match here.
    #[inline(always)]
    fn may_match(&self, at: usize, position: usize) -> bool {
        match (self.program.word(at), self.at(position)) {
            (op::LITERAL, character) => character == self.program.word(at + 1),
            (_, character @ ..256) if position < self.end => self.program.openers(at)[character as usize],
            (operation, _) => operation != op::IN || self.accepts(at, position),
        }
    }

    /// The end of the run of characters that the test at `at` accepts.
    #[inline]
    fn run_of(&self, at: usize, start: usize, limit: usize) -> usize {
        start
            + match self.text {
                Units::One(text) => {
                    let table = self.program.table(at);
                    text[start..limit].iter().take_while(|&&byte| table[usize::from(byte)]).count()
                }
                _ => (start..limit).take_while(|&position| self.accepts(at, position)).count(),
            }
    }

    /// The numbers are the `AT_` codes of `re._constants`.
    fn is_at(&self, anchor: u32, position: usize) -> bool {
        let at_end = position == self.end;
        match anchor {
            0 | 2 => position == 0,
            1 => position == 0 || self.at(position - 1) == 10,
            5 => at_end || position + 1 == self.end && self.at(position) == 10,
            6 => at_end || self.at(position) == 10,
            AT_END_STRING => at_end,
            _ => {
                let before = position > 0 && is_word(self.at(position - 1), anchor >= 10);
                let after = !at_end && is_word(self.at(position), anchor >= 10);
                (before != after) == matches!(anchor, 3 | 8 | 10)
            }
        }
    }

    #[inline]
    fn offer(&mut self, retry: Retry, at: usize, position: usize, round: u32) {
        let (at, position, rounds) = (at as u32, position as u32, self.rounds.len() as u32);
        self.stack.push(Entry::Choice { retry, at, position, round, rounds });
    }

    fn begin(&mut self, round: Round) -> u32 {
        self.rounds.push(round);
        self.rounds.len() as u32 - 1
    }

    /// Matches a part that is never gone back into. Only its marks can still be undone.
    fn run_once(&mut self, at: usize, position: usize) -> PyResult<Option<usize>> {
        let _nesting = Nesting::enter(" while matching a regular expression")?;
        let (base, rounds) = (self.stack.len(), self.rounds.len());
        let end = self.run(at, position, false)?;
        self.stack.extract_if(base.., |entry| matches!(entry, Entry::Choice { .. })).for_each(drop);
        self.rounds.truncate(rounds);
        Ok(end)
    }

    fn run_possessively(&mut self, at: usize, mut position: usize) -> PyResult<Option<usize>> {
        let (fewest, most) = (self.program.word(at + 2), self.program.word(at + 3));
        for count in 0..most {
            runtime::poll()?;
            match self.run_once(at + 4, position)? {
                None if count < fewest => return Ok(None),
                Some(end) if end != position || count < fewest => position = end,
                _ => break,
            }
        }
        Ok(Some(position))
    }

    /// Gives the end of the match. If there is none, the marks are as they were.
    fn run(&mut self, mut at: usize, mut position: usize, is_whole: bool) -> PyResult<Option<usize>> {
        let (program, base, mut round) = (self.program, self.stack.len(), UNSET);
        loop {
            let operation = program.word(at);
            // The place and the position to go on from, or `None` to go back.
            let next = match plain(operation) {
                op::SUCCESS => {
                    let falls_short = self.mode == Mode::FullMatch && position != self.end;
                    if !(is_whole && (falls_short || self.barred == Some(position))) {
                        return Ok(Some(position));
                    }
                    None
                }
                op::LITERAL if operation == op::LITERAL => {
                    (position < self.end && self.at(position) == program.word(at + 1)).then_some((at + 2, position + 1))
                }
                op::LITERAL | op::NOT_LITERAL | op::CATEGORY => {
                    self.accepts(at, position).then_some((at + 2, position + 1))
                }
                op::ANY | op::ANY_ALL => self.accepts(at, position).then_some((at + 1, position + 1)),
                op::IN => self.accepts(at, position).then(|| (program.skip(at + 1), position + 1)),
                op::AT => self.is_at(program.word(at + 1), position).then_some((at + 2, position)),
                op::JUMP | op::INFO => Some((program.skip(at + 1), position)),
                op::MARK => {
                    let (index, last_group) = (program.word(at + 1).saturating_add(2), self.marks.last_group);
                    if let Some(mark) = self.marks.positions.get_mut(index as usize) {
                        self.stack.push(Entry::Mark {
                            index,
                            position: std::mem::replace(mark, position as u32),
                            last_group,
                        });
                        self.marks.last_group = if index % 2 == 1 { index / 2 } else { last_group };
                    }
                    Some((at + 2, position))
                }
                op::BRANCH => self.branch(at + 1, position, round),
                kind @ (op::REPEAT_ONE | op::MIN_REPEAT_ONE | op::POSSESSIVE_REPEAT_ONE) => {
                    let fewest = position.saturating_add(program.word(at + 2) as usize);
                    let most = position.saturating_add(program.word(at + 3) as usize).min(self.end);
                    let end =
                        self.run_of(at + 4, position, if kind == op::MIN_REPEAT_ONE { fewest.min(most) } else { most });
                    let tail = program.skip(at + 1);
                    if kind == op::REPEAT_ONE && end > fewest {
                        self.offer(Retry::Fewer(fewest as u32), tail, end, round);
                    } else if kind == op::MIN_REPEAT_ONE && end == fewest {
                        self.offer(Retry::More(most as u32), at, end, round);
                    }
                    (end >= fewest).then_some((tail, end))
                }
                op::REPEAT => {
                    round = self.begin(Round { repeat: at, count: 0, start: UNSET, outer: round });
                    Some((program.skip(at + 1), position))
                }
                kind @ (op::MAX_UNTIL | op::MIN_UNTIL) => {
                    runtime::poll()?;
                    let Some(&now) = self.rounds.get(round as usize) else { bail!(RuntimeError, "invalid SRE code") };
                    let is_needed = now.count < program.word(now.repeat + 2);
                    let is_allowed = now.count < program.word(now.repeat + 3) && now.start != position as u32;
                    if is_needed || is_allowed && kind == op::MAX_UNTIL {
                        if !is_needed {
                            self.offer(Retry::Here, at + 1, position, now.outer);
                        }
                        let start = if is_needed { now.start } else { position as u32 };
                        round = self.begin(Round { count: now.count + 1, start, ..now });
                        Some((now.repeat + 4, position))
                    } else {
                        if is_allowed {
                            self.offer(Retry::AnotherRound, now.repeat + 4, position, round);
                        }
                        round = now.outer;
                        Some((at + 1, position))
                    }
                }
                op::ATOMIC_GROUP => self.run_once(at + 2, position)?.map(|end| (program.skip(at + 1), end)),
                op::POSSESSIVE_REPEAT => {
                    self.run_possessively(at, position)?.map(|end| (program.skip(at + 1) + 1, end))
                }
                kind @ (op::ASSERT | op::ASSERT_NOT) => {
                    let holds = match position.checked_sub(program.word(at + 2) as usize) {
                        Some(start) => self.run_once(at + 3, start)?.is_some(),
                        None => false,
                    };
                    (holds == (kind == op::ASSERT)).then(|| (program.skip(at + 1), position))
                }
                op::GROUPREF => self.marks.span(program.word(at + 1).saturating_add(1) as usize).and_then(|group| {
                    let end = position + group.len();
                    let same = |(left, right)| folded(operation, self.at(left)) == folded(operation, self.at(right));
                    (end <= self.end && group.zip(position..).all(same)).then_some((at + 2, end))
                }),
                op::GROUPREF_EXISTS => {
                    let exists = self.marks.span(program.word(at + 1).saturating_add(1) as usize).is_some();
                    Some((if exists { at + 3 } else { program.skip(at + 2) - 1 }, position))
                }
                _ => None,
            };
            match next {
                Some(next) => (at, position) = next,
                None => {
                    runtime::poll()?;
                    let Some(earlier) = self.go_back(base) else { return Ok(None) };
                    (at, position, round) = earlier;
                }
            }
        }
    }

    /// Enters the first alternative from `at` on that may match.
    fn branch(&mut self, mut at: usize, position: usize, round: u32) -> Option<(usize, usize)> {
        while self.program.word(at) != 0 {
            let next = self.program.skip(at);
            if self.may_match(at + 1, position) {
                if self.program.word(next) != 0 {
                    self.offer(Retry::Branch, next, position, round);
                }
                return Some((at + 1, position));
            }
            at = next;
        }
        None
    }

    /// Undoes everything since the latest choice above `base`, and takes its next option.
    fn go_back(&mut self, base: usize) -> Option<(usize, usize, u32)> {
        while self.stack.len() > base {
            let (retry, at, position, mut round) = match self.stack.pop()? {
                Entry::Mark { index, position, last_group } => {
                    (self.marks.positions[index as usize], self.marks.last_group) = (position, last_group);
                    continue;
                }
                Entry::Choice { retry, at, position, round, rounds } => {
                    self.rounds.truncate(rounds as usize);
                    (retry, at as usize, position as usize, round)
                }
            };
            let next = match retry {
                Retry::Here => Some((at, position)),
                Retry::Branch => self.branch(at, position, round),
                Retry::Fewer(fewest) => (fewest as usize..position).rfind(|&end| self.may_match(at, end)).map(|end| {
                    self.offer(retry, at, end, round);
                    (at, end)
                }),
                Retry::More(most) => {
                    let tail = self.program.skip(at + 1);
                    let mut taken = (position..most as usize).take_while(|&next| self.accepts(at + 4, next));
                    taken.find(|&last| self.may_match(tail, last + 1)).map(|last| {
                        self.offer(retry, at, last + 1, round);
                        (tail, last + 1)
                    })
                }
                Retry::AnotherRound => {
                    let now = *self.rounds.get(round as usize)?;
                    round = self.begin(Round { count: now.count + 1, start: position as u32, ..now });
                    Some((at, position))
                }
            };
            if let Some((at, position)) = next {
                return Some((at, position, round));
            }
        }
        None
    }
}
