//! The engine's state between two actions, in constant space.

use alloc::boxed::Box;

use smallvec::SmallVec;

use super::cascade::Cascade;
use super::layout::Margins;
use super::state::State;
use crate::position::{Lines, Place};
use crate::tables::{ConditionId, RuleId, Special};

/// All but the entries of the two stacks, which their trails keep.
///
/// A held match is left out, since the same search finds it again. So are the counts of turns
/// without progress, so that going back cannot hide a loop.
#[derive(Clone)]
pub(super) struct Snapshot {
    pub cursor: usize,
    anchor: Option<usize>,
    /// The malformed input before this offset has been reported.
    reported: usize,
    pub depth: usize,
    margins: Margins,
    pub condition: ConditionId,
    has_begun: bool,
    is_open: bool,
    is_over: bool,
    rare: Option<Box<Rare>>,
}

/// What is only there after an action that emits and rejects, and at the end of input.
#[derive(Clone, Default)]
struct Rare {
    cascade: Cascade,
    special: Option<(Special, Option<RuleId>)>,
    more: bool,
    ended: SmallVec<[ConditionId; 8]>,
}

impl Snapshot {
    /// The state now, with `len` bytes at hand. It also guards both stacks.
    #[inline(always)]
    pub fn take(state: &mut State, len: usize) -> Self {
        let engine = &mut state.engine;
        let reading = &mut engine.reading;
        let is_rare = reading.cascade.is_running()
            || reading.special.is_some()
            || reading.more
            || !engine.ended.is_empty();
        let rare = is_rare.then(|| {
            let (cascade, ended) = (reading.cascade.clone(), engine.ended.clone());
            Box::new(Rare { cascade, special: reading.special, more: reading.more, ended })
        });
        Self {
            cursor: reading.matcher.position(),
            anchor: reading.anchor,
            reported: reading.matcher.fence().min(len),
            depth: engine.stack.guard(),
            margins: reading.layout.guard(),
            condition: reading.matcher.condition(),
            has_begun: state.has_begun,
            is_open: reading.is_open,
            is_over: engine.is_over,
            rare,
        }
    }

    /// The offset from which the text had not become tokens or errors. An action's `input` can
    /// take the cursor past malformed input that is yet to be reported.
    pub fn needed_from(&self) -> usize {
        self.anchor.unwrap_or(self.cursor).min(self.reported)
    }

    /// The text at hand has lost its first `len` bytes.
    pub fn shift(&mut self, len: usize) {
        self.cursor -= len;
        self.anchor = self.anchor.map(|anchor| anchor - len);
        self.reported -= len;
        self.margins.shift(len);
    }

    /// Goes back, with `len` bytes at hand. The stacks have their lost entries again.
    pub fn restore(self, state: &mut State, len: usize) {
        state.has_begun = self.has_begun;
        let State { engine, map, lines, .. } = state;
        let reading = &mut engine.reading;
        let Rare { cascade, special, more, ended } =
            self.rare.map(|rare| *rare).unwrap_or_default();
        (reading.cascade, reading.special, reading.more) = (cascade, special, more);
        (reading.anchor, reading.held, reading.is_resumed) = (self.anchor, None, false);
        (engine.ended, engine.is_over, reading.is_open) = (ended, self.is_over, self.is_open);
        if !self.is_open {
            *lines = Lines::at(map.floor, Place::FIRST);
        }
        engine.stack.cut_to(self.depth);
        reading.layout.restore(self.margins, len);
        reading.matcher.move_to(self.cursor);
        reading.matcher.set_condition(self.condition);

        let flaw = map.edits_from(self.reported).iter().find(|edit| edit.flaw.is_some());
        let fence = flaw.map_or(usize::MAX, |edit| edit.range.start);
        if fence != reading.matcher.fence() {
            reading.matcher.set_fence(fence);
            reading.matcher.forget_ahead();
        }
    }
}
