//! Finds the groups of a match that the automaton has already made.
//!
//! A backtracker tries the paths in the order that the `regex` crate prefers. It takes each fork
//! at each offset at most once, so its time is linear in the text.

use smallvec::SmallVec;

use super::Match;
use super::backtrack::Search;
use super::memo::{Probe, SPACING};
use crate::tables::{ConditionId, LookClass, Op, RuleId};

enum Undo {
    /// Go on from `op`, and take nothing past `limit`.
    Try {
        op: usize,
        at: usize,
        limit: usize,
    },
    /// Every path from here has failed.
    Remember {
        op: usize,
        at: usize,
    },
    Restore {
        slot: usize,
        value: Option<usize>,
    },
}

/// Which paths count.
#[derive(Clone, Copy)]
enum Goal {
    /// The one that makes this match.
    Match(Match),
    /// The first whose text this automaton can follow.
    Before(ConditionId),
}

impl Search<'_> {
    pub(super) fn groups(&mut self, found: Match, slots: &mut [Option<usize>]) {
        let result = self.backtrack(found.rule, found.start, Goal::Match(found), slots);
        debug_assert!(matches!(result, Ok(Some(_))), "the automaton matched, so a path does");
    }

    pub(super) fn lazy_text_end(
        &mut self,
        rule: RuleId,
        tail: ConditionId,
        start: usize,
    ) -> Result<Option<usize>, Probe> {
        self.backtrack(rule, start, Goal::Before(tail), &mut [])
    }

    /// Returns where the first path that meets `goal` ends.
    fn backtrack(
        &mut self,
        rule: RuleId,
        start: usize,
        goal: Goal,
        slots: &mut [Option<usize>],
    ) -> Result<Option<usize>, Probe> {
        let (tables, bytes) = (self.tables, self.text.bytes);
        let rule = tables.rule(rule);
        let limit = if let Goal::Match(found) = goal { found.end } else { bytes.len() };
        let mut taken = SmallVec::<[u64; 8]>::new();
        let mut stack = SmallVec::<[Undo; 32]>::new();
        stack.push(Undo::Try { op: rule.program, at: start, limit });
        while let Some(undo) = stack.pop() {
            let (mut op, mut at, mut limit) = match undo {
                Undo::Try { op, at, limit } => (op, at, limit),
                Undo::Remember { op, at } => {
                    self.remember_dead_end(op, at);
                    continue;
                }
                Undo::Restore { slot, value } => {
                    slots[slot] = value;
                    continue;
                }
            };
            loop {
                op = match (tables.op(op), goal) {
                    (Op::Take { set, next }, _)
                        if at < limit && tables.set_has(set, tables.class(bytes, at)) =>
                    {
                        let from = at;
                        at = self.after(at);
                        // A branch that runs far and fails would do so again for each later token.
                        if matches!(goal, Goal::Before(_)) && at / SPACING != from / SPACING {
                            if self.is_dead_end(next, at) {
                                break;
                            }
                            stack.push(Undo::Remember { op: next, at });
                        }
                        next
                    }
                    (Op::Fork { id, first, second }, _) => {
                        let bit = (at - start) * rule.forks + id;
                        while taken.len() <= bit / 64 {
                            taken.push(0);
                        }
                        if taken[bit / 64] >> (bit % 64) & 1 == 1 {
                            break;
                        }
                        taken[bit / 64] |= 1 << (bit % 64);
                        stack.push(Undo::Try { op: second, at, limit });
                        first
                    }
                    (Op::Assert { holds, next }, _)
                        if holds
                            >> (self.behind(at) as usize * LookClass::COUNT
                                + self.ahead(at) as usize)
                            & 1
                            == 1 =>
                    {
                        next
                    }
                    (Op::Save { slot, next }, _) => {
                        if let Some(value) = slots.get_mut(slot) {
                            stack.push(Undo::Restore { slot, value: value.replace(at) });
                        }
                        next
                    }
                    (Op::TextEnd { .. }, Goal::Before(tail))
                        if at > start && self.best(tail, at)?.is_some() =>
                    {
                        return Ok(Some(at));
                    }
                    // A context without groups is left out of the program.
                    (Op::TextEnd { next }, Goal::Match(found)) if at == found.end => {
                        limit = found.far;
                        match tables.op(next) {
                            Op::Match => return Ok(Some(at)),
                            _ => next,
                        }
                    }
                    (Op::Match, _) if at == limit => return Ok(Some(at)),
                    _ => break,
                };
            }
        }
        Ok(None)
    }
}
