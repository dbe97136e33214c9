//! Finds the groups of a match that the automaton has already made.
//!
//! A backtracker tries the paths in the order that the `regex` crate prefers. It takes each fork
//! at each offset at most once, so its time is linear in the text. Where it reads past the token,
//! later tokens would read the same text again, so there it notes in the memo how each path ended.

use smallvec::SmallVec;

use super::backtrack::Search;
use super::memo::{Key, Probe, SPACING};
use super::undo::{Kind, Undo, UndoStack};
use super::{Accept, Match, SHORT_INPUT};
use crate::tables::{ConditionId, LookClass, Op, RuleId};

/// Which paths count.
#[derive(Clone, Copy)]
enum Goal {
    /// The one that makes this match.
    Match(Match),
    /// The first whose text this automaton can follow.
    Before(ConditionId),
}

impl Goal {
    /// Whether the memo keeps what follows the offset `at`.
    fn is_noted(self, at: usize) -> bool {
        match self {
            Self::Match(found) => at > found.end && found.far - found.end > SHORT_INPUT,
            Self::Before(_) => true,
        }
    }

    /// The key of the note on the paths from `op` at `at`. The notes on the `slots` follow it.
    fn key(self, op: usize, at: usize, slots: usize) -> Key {
        let far = if let Self::Match(found) = self { found.far } else { 0 };
        (at, op, far as u64 * (slots as u64 + 1))
    }
}

fn slot_key((at, op, first): Key, slot: usize) -> Key {
    (at, op, first + 1 + slot as u64)
}

impl Search<'_> {
    pub(super) fn groups(&mut self, found: Match, slots: &mut [Option<usize>]) {
        let (goal, mut stack) = (Goal::Match(found), UndoStack::default());
        let result = self.backtrack(found.rule, found.start, goal, slots, &mut stack);
        debug_assert!(matches!(result, Ok(Some(_))), "the automaton matched, so a path does");
        if goal.is_noted(found.far) {
            self.note_path(found, slots, stack);
        }
    }

    pub(super) fn lazy_text_end(
        &mut self,
        rule: RuleId,
        tail: ConditionId,
        start: usize,
    ) -> Result<Option<usize>, Probe> {
        self.backtrack(rule, start, Goal::Before(tail), &mut [], &mut UndoStack::default())
    }

    /// Returns where the first path that meets `goal` ends, and leaves that path on `stack`.
    fn backtrack(
        &mut self,
        rule: RuleId,
        start: usize,
        goal: Goal,
        slots: &mut [Option<usize>],
        stack: &mut UndoStack,
    ) -> Result<Option<usize>, Probe> {
        let (tables, bytes) = (self.tables, self.text.bytes);
        let rule = tables.rule(rule);
        let mut limit = if let Goal::Match(found) = goal { found.end } else { bytes.len() };
        let mut taken = SmallVec::<[u64; 8]>::new();
        let (mut op, mut at) = (rule.program, start);
        loop {
            let mut push = |search: &Self, kind, index, at| {
                stack.push(Undo { kind, index, at }, |undo| search.fails_at_once(undo, goal));
            };
            let next = match (tables.op(op), goal) {
                (Op::Take { set, next }, _)
                    if at < limit && tables.set_has(set, tables.class(bytes, at)) =>
                {
                    let cell = at / SPACING;
                    at = self.text.after(at);
                    if at / SPACING == cell || !goal.is_noted(at) {
                        Some(next)
                    } else {
                        match self.recall(goal.key(next, at, slots.len()), slots) {
                            Some(true) => return Ok(Some(limit)),
                            Some(false) => None,
                            None => {
                                push(self, Kind::Remember, next, at);
                                Some(next)
                            }
                        }
                    }
                }
                (Op::Fork { id, first, second }, _) => {
                    let bit = (at - start) * rule.forks + id;
                    while taken.len() <= bit / 64 {
                        taken.push(0);
                    }
                    let is_new = taken[bit / 64] >> (bit % 64) & 1 == 0;
                    taken[bit / 64] |= 1 << (bit % 64);
                    if is_new {
                        push(self, Kind::Try, second, at);
                    }
                    is_new.then_some(first)
                }
                (Op::Assert { holds, next }, _) => {
                    let pair = self.text.behind(at) as usize * LookClass::COUNT
                        + self.text.ahead(at) as usize;
                    (holds >> pair & 1 == 1).then_some(next)
                }
                (Op::Save { slot, next }, _) => {
                    if let Some(value) = slots.get_mut(slot) {
                        push(self, Kind::Restore, slot, value.replace(at).map_or(0, |old| old + 1));
                    }
                    Some(next)
                }
                (Op::TextEnd { .. }, Goal::Before(tail))
                    if at > start && self.best(tail, at)?.is_some() =>
                {
                    return Ok(Some(at));
                }
                (Op::TextEnd { next }, Goal::Match(found)) if at == found.end => {
                    // A context without groups is left out of the program.
                    if let Op::Match = tables.op(next) {
                        return Ok(Some(at));
                    }
                    push(self, Kind::LeaveContext, 0, at);
                    limit = found.far;
                    Some(next)
                }
                (Op::Match, _) if at == limit => return Ok(Some(at)),
                _ => None,
            };
            if let Some(next) = next {
                op = next;
                continue;
            }
            (op, at) = loop {
                let Some(Undo { kind, index, at }) = stack.pop() else { return Ok(None) };
                match kind {
                    Kind::Try => break (index, at),
                    Kind::Remember => self.note(goal.key(index, at, slots.len()), None),
                    Kind::Restore => slots[index] = at.checked_sub(1),
                    Kind::LeaveContext => limit = at,
                }
            };
        }
    }

    /// Whether `undo` is a path that cannot take its first step, as most are.
    fn fails_at_once(&self, Undo { kind, index, at }: Undo, goal: Goal) -> bool {
        let (tables, bytes) = (self.tables, self.text.bytes);
        let first = || match tables.op(index) {
            Op::Save { next, .. } => tables.op(next),
            op => op,
        };
        kind == Kind::Try
            && match (first(), goal) {
                (Op::Take { set, .. }, _) => {
                    at == bytes.len() || !tables.set_has(set, tables.class(bytes, at))
                }
                (Op::TextEnd { .. } | Op::Match, Goal::Match(found)) => {
                    at != found.end && at != found.far
                }
                _ => false,
            }
    }

    /// Whether a path from `key` succeeds, if that is known. If one does, it sets its `slots`.
    fn recall(&self, key: Key, slots: &mut [Option<usize>]) -> Option<bool> {
        let paths = &self.memo.as_ref()?.paths;
        let succeeds = paths.get(key)?.is_some();
        for (index, slot) in slots.iter_mut().enumerate() {
            *slot = paths.get(slot_key(key, index)).flatten().map(|set| set.at).or(*slot);
        }
        Some(succeeds)
    }

    fn note(&mut self, key: Key, value: Option<Accept>) {
        let memo = self.memo.get_or_insert_default();
        memo.furthest = memo.furthest.max(key.0);
        memo.paths.insert(key, value);
    }

    /// Notes for each place on the path of `found`, which is on `stack`, the slots set after it.
    fn note_path(&mut self, found: Match, slots: &[Option<usize>], mut stack: UndoStack) {
        let value = |at| Some(Accept { rule: found.rule, at, far: found.far });
        let path = core::iter::from_fn(|| stack.pop());
        for Undo { index, at, .. } in path.filter(|undo| undo.kind == Kind::Remember) {
            // A memo that clones share may drop the first of these notes, but no later one alone.
            let key = Goal::Match(found).key(index, at, slots.len());
            self.note(key, value(at));
            for (slot, &offset) in slots.iter().enumerate() {
                if let Some(offset) = offset.filter(|&offset| offset >= at) {
                    self.note(slot_key(key, slot), value(offset));
                }
            }
        }
    }
}
