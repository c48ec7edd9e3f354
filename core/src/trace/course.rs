//! Running towards a goal. Step `n` is the job's `n`th event, counting from 0, and the end is one step more.

use super::view::{Findings, StepEvent};
use super::watch::Watch;
use crate::prelude::*;
use crate::vm::{self, Event, Exit, Observer};
use crate::world;

/// A search looks at each event only when it is this close. The VM asks about pausing more often than this.
const NEAR_TICKS: u64 = 4096;

/// A place in a run that is the same for every size of step. Between two ticks, frames only end and
/// instructions only go forwards, so later places compare greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub tick: u64,
    /// `u32::MAX` less the depth of the stack. 0 stands for the first event of the tick.
    pub shallowness: u32,
    pub instruction: u32,
    /// Orders the events of one instruction.
    pub phase: u8,
}

const AFTER_EVENTS: u8 = 5;

impl Position {
    fn at(phase: u8) -> Position {
        let (depth, instruction) = vm::current_frame().map_or((0, 0), |frame| (frame.depth(), frame.instruction()));
        Position { tick: vm::ticks(), shallowness: u32::MAX - depth, instruction, phase }
    }

    /// Of the event that the run is paused at, or else of the instruction that is under way.
    pub fn now() -> Position {
        Position::at(course().moment.borrow().as_ref().map_or(AFTER_EVENTS, |moment| moment.phase))
    }

    /// For the end of a slice, where the instruction depends on the lowering.
    pub fn of_tick() -> Position {
        Position { tick: vm::ticks(), shallowness: 0, instruction: 0, phase: 0 }
    }
}

#[derive(Clone, Copy, Default)]
pub enum Goal {
    #[default]
    End,
    Step {
        step: u64,
        /// An earlier step, at or after which to give [`Progress::Resting`] once.
        rest_at: Option<u64>,
    },
    Position(Position),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The slice is used up, or the host wanted a pause. The run can go on.
    Paused,
    /// As `Paused`, at the rest that the goal asked for.
    Resting,
    Arrived,
    /// The goal was where the VM cannot pause. The visitor has been called there, and the run is abandoned.
    Visited,
    /// There is no step at the position. [`last_step`] is the one before it, and the run is abandoned.
    Passed,
    /// The host wanted a pause where the VM cannot pause.
    Abandoned,
    Ended,
}

/// The event that the run is paused at.
#[derive(Clone)]
pub(super) struct Moment {
    pub event: StepEvent,
    /// What is returned, yielded or raised.
    pub value: Option<Value>,
    pub yields: bool,
    phase: u8,
}

impl Moment {
    fn of(event: Event) -> Moment {
        let yields = matches!(event, Event::Yield(_));
        let (event, value, phase) = match event {
            Event::Call => (StepEvent::Call, None, 0),
            Event::Line => (StepEvent::Line, None, 1),
            Event::Instruction => (StepEvent::Instruction, None, 1),
            Event::Expression => (StepEvent::Expression, None, 1),
            Event::Return(value) | Event::Yield(value) => (StepEvent::Return, Some(value.clone()), 2),
            Event::Exception(exception) => (StepEvent::Exception, Some(exception.to_value()), 3),
            Event::Unwind => (StepEvent::Return, None, 4),
        };
        Moment { event, value, yields, phase }
    }
}

struct Watching {
    watch: Watch,
    /// The first match is the goal. Otherwise the run goes on, and the last match is kept.
    stops: bool,
    findings: Findings,
}

#[derive(Default)]
struct Course {
    watching: RefCell<Option<Watching>>,
    goal: Cell<Goal>,
    events_before_job: Cell<u64>,
    moment: RefCell<Option<Moment>>,
    /// Why the observer paused the run.
    progress: Cell<Option<Progress>>,
    /// The last event came after the position that was sought.
    overshot: Cell<bool>,
    last_poll: Cell<Option<u64>>,
    visitor: Cell<Option<fn()>>,
}

state!(fn course() -> Course = Course::default());

/// The visitor is called on reaching a step inside a re-entered loop, and may take a snapshot there.
pub fn set_visitor(visitor: fn()) {
    course().visitor.set(Some(visitor));
}

pub(super) fn reset() {
    vm::set_observer(course());
    course().events_before_job.set(vm::events());
    vm::turns::restart();
    course().overshot.set(false);
    course().moment.take();
    aim(Goal::End);
}

pub(super) fn moment() -> Option<Moment> {
    course().moment.borrow().clone()
}

fn events() -> u64 {
    vm::events() - course().events_before_job.get()
}

/// The first step that can be reached without going back. After the end, that is the end's own number.
pub fn next_step() -> u64 {
    events() - u64::from(course().moment.borrow().is_some())
}

/// The step that the run is at, or has most recently passed.
pub fn last_step() -> u64 {
    events().saturating_sub(1 + u64::from(course().overshot.get()))
}

/// Watches the steps from `first` on the way to the goal, which must be a step. The next [`aim`] ends that.
pub fn watch(watch: Watch, first: u64, stops: bool) {
    course().watching.replace(Some(Watching { watch, stops, findings: Findings::default() }));
    vm::skip_events(first.saturating_sub(events()));
}

/// Ends the watch, and gives what it found.
pub fn findings() -> Findings {
    let Some(Watching { watch, mut findings, .. }) = course().watching.take() else { return Findings::default() };
    if let Watch::Calls(mut calls) = watch {
        calls.prune(&mut findings);
    }
    findings
}

pub fn aim(goal: Goal) {
    course().watching.take();
    course().goal.set(goal);
    course().last_poll.set(None);
    skip_to_goal();
}

fn skip_to_goal() {
    vm::skip_events(match course().goal.get() {
        Goal::Step { step, rest_at } => rest_at.unwrap_or(step).saturating_sub(events()),
        Goal::Position(position) if position.tick <= vm::ticks() + NEAR_TICKS => 0,
        _ => u64::MAX,
    });
}

/// Runs towards the goal for about this many ticks.
pub fn advance(ticks: u32) -> Progress {
    let course = course();
    if matches!(course.goal.get(), Goal::Step { step, .. } if step < events()) && course.moment.borrow().is_some() {
        return Progress::Arrived;
    }
    course.moment.take();
    let exit = vm::run(ticks);
    course.progress.take().unwrap_or(match exit {
        Exit::Slice | Exit::Paused => Progress::Paused,
        Exit::Abandoned => Progress::Abandoned,
        Exit::Finished(_) => {
            course.stops_for_watch(None, events());
            Progress::Ended
        }
    })
}

impl Course {
    fn stops_for_watch(&self, event: Option<&Event>, step: u64) -> bool {
        let mut watching = self.watching.borrow_mut();
        let Some(Watching { watch, stops, findings }) = &mut *watching else { return false };
        let matches = watch.sees(event, step, findings);
        if matches {
            findings.step = Some(step);
        }
        matches && *stops
    }

    fn arrive(&self, moment: Moment) -> bool {
        self.moment.replace(Some(moment));
        if !vm::can_pause() {
            self.visitor.get().into_iter().for_each(|visit| visit());
        }
        self.halt(if vm::can_pause() { Progress::Arrived } else { Progress::Visited })
    }

    fn halt(&self, progress: Progress) -> bool {
        self.progress.set(Some(progress));
        true
    }
}

impl Observer for Course {
    fn event(&self, event: Event) -> bool {
        if self.stops_for_watch(Some(&event), events() - 1) {
            return self.arrive(Moment::of(event));
        }
        match self.goal.get() {
            Goal::End => false,
            Goal::Step { step, .. } if step < events() => self.arrive(Moment::of(event)),
            Goal::Step { step, rest_at } => {
                let rests = rest_at.is_some() && vm::can_pause();
                if rests {
                    self.moment.replace(Some(Moment::of(event)));
                    aim(Goal::Step { step, rest_at: None });
                }
                rests && self.halt(Progress::Resting)
            }
            Goal::Position(goal) => {
                let moment = Moment::of(event);
                let here = Position::at(moment.phase);
                if here == goal || (goal.shallowness == 0 && here.tick == goal.tick) {
                    return self.arrive(moment);
                }
                self.overshot.set(here > goal);
                here > goal && self.halt(Progress::Passed)
            }
        }
    }

    fn should_pause(&self) -> bool {
        if let Goal::Position(goal) = self.goal.get() {
            // Being asked twice in one tick means long native work, which may never reach another event.
            let in_native_work = self.last_poll.replace(Some(vm::ticks())) == Some(vm::ticks());
            if vm::ticks() > goal.tick || (in_native_work && Position::at(AFTER_EVENTS) >= goal) {
                return self.halt(Progress::Passed);
            }
            skip_to_goal();
        }
        // Asking the host is slow, and a loop that can pause ends its slice soon in any case.
        (!vm::can_pause() || vm::ticks() % 4096 < 1024) && world::interrupted()
    }
}
