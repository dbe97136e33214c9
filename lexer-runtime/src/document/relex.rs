//! Lexes one stale segment again.

use alloc::vec::Vec;
use core::ops::Range;

use super::segments::{LOOK_BEHIND, Segment};
use super::{Document, Saved};
use crate::checkpoint::Checkpoint;
use crate::position::Place;
use crate::reads::{self, Asked};
use crate::rope::Rope;
use crate::run::Excerpt;
use crate::shared::Shared;
use crate::stream::Streams;

/// How many of the latest checkpoints are looked through for an equal one to share.
const RECENT: usize = 32;

/// Where a run is to start and stop.
#[derive(Clone, Copy)]
struct Plan {
    start: usize,
    /// It stops at the first place from here on at which it can be left.
    goal: usize,
    /// How much it is shown at first, and at most.
    shown: usize,
    limit: usize,
}

/// How a run has ended.
#[allow(clippy::large_enum_variant, reason = "the large one is the usual one")]
enum Outcome<L> {
    Lexed(Lexed<L>),
    /// An action with the cursor at `cursor` has asked about the text at `offset`, before the start.
    LooksBack {
        offset: usize,
        cursor: usize,
    },
    /// It needs text past its limit.
    Starved,
    /// It has taken all the work that it was allowed.
    Spent,
}

struct Lexed<L> {
    /// Where it was left, unless it has ended.
    next: Option<(Checkpoint<L>, usize)>,
    shown: usize,
    asked: Asked,
    is_unclosed: bool,
}

impl<L: Streams<T, E> + Clone + PartialEq, T, E> Document<L, T, E> {
    /// Lexes the segment at `start`, which is the first stale one, unless that takes more bytes than
    /// are left in `budget`. Returns the offsets of the sound segment that has taken its place,
    /// and whether its run has ended or is in step with the old checkpoint after it.
    pub(super) fn relex<R: Rope<Text = L::Text> + ?Sized>(
        &mut self,
        text: &R,
        start: usize,
        budget: &mut usize,
    ) -> Option<(Range<usize>, bool)> {
        let mut plan = self.plan(start);
        let lexed = loop {
            match self.run(text, plan, budget) {
                Outcome::Lexed(lexed) => break lexed,
                Outcome::Spent => return None,
                Outcome::Starved => plan.limit += 3 * (plan.limit - plan.start),
                Outcome::LooksBack { offset, cursor } => {
                    // The segment takes in those before it. Where that happens again and again, it
                    // grows by half each time, which keeps the work linear.
                    let (earlier, _) = self.segments.at(offset);
                    let extra =
                        if earlier.len() > 4 * self.spacing { earlier.len() / 2 } else { 0 };
                    let goal = cursor.max(plan.start + 1) + extra;
                    plan = Plan {
                        start: earlier.start,
                        goal,
                        shown: goal,
                        limit: goal + self.spacing,
                    };
                }
            }
        };

        let Lexed { next, shown, asked, is_unclosed } = lexed;
        let (start, end) = (plan.start, next.as_ref().map_or(self.len + 1, |next| next.1));
        let next = next.map(|next| next.0).filter(|checkpoint| {
            let (range, old) = self.segments.at(end);
            range.start != end || *old.checkpoint != *checkpoint
        });
        let next = next.map(|checkpoint| share(&mut self.recent, checkpoint));
        let checkpoint = self.segments.at(start).1.checkpoint.clone();
        let (len, ahead) = (end - start, shown.saturating_sub(end));
        let segment = Segment { checkpoint, len, ahead, asked, is_dirty: false, is_unclosed };
        let is_in_step = next.is_none();
        self.segments.put(start, segment, next);
        Some((start..end, is_in_step))
    }

    /// Aims at an old checkpoint if one is near, since only there can a run be seen to be in step.
    fn plan(&self, start: usize) -> Plan {
        let (spacing, margin) = (self.spacing, self.margin());
        let (old, segment) = self.segments.at(self.len.min(start + spacing / 4));
        let (goal, ahead) = match old.end - start <= 2 * spacing {
            // The same text as before lets a run that was left while it waited be left there again.
            true => (old.end, Some(segment.ahead).filter(|&ahead| (1..=spacing).contains(&ahead))),
            false => (start + spacing, None),
        };
        let shown = goal + ahead.unwrap_or(margin);
        Plan { start, goal, shown, limit: shown + spacing / 2 }
    }

    /// How far past its goal a run is shown the text, for the token that lies across it.
    pub(super) fn margin(&self) -> usize {
        self.spacing.div_ceil(32)
    }

    fn run<R: Rope<Text = L::Text> + ?Sized>(
        &mut self,
        text: &R,
        Plan { start, mut goal, shown, limit }: Plan,
        budget: &mut usize,
    ) -> Outcome<L> {
        // Errors are dropped here, so only actions need their lines.
        let place = if L::ASKS.position { self.lines.place(text, start) } else { Place::FIRST };
        let (spacing, margin, segments) = (self.spacing, self.margin(), &self.segments);
        let excerpt: Excerpt<'_, _> =
            self.copy.excerpt(text, start.saturating_sub(LOOK_BEHIND)..limit);
        let checkpoint = &segments.at(start).1.checkpoint;
        let mut run = checkpoint.resume_on::<L::Token<'_>, E>(excerpt, start, place);
        run.source.show(shown);

        let (mut is_unclosed, mut has_read_far) = (false, false);
        let outcome = loop {
            let item = run.next();
            let end = run.own_span().end;
            if let Some(item) = &item {
                is_unclosed |= item.as_ref().is_err_and(|error| error.kind().is_unclosed());
                // No item may lie across the end of its segment.
                goal = goal.max(end);
                if end < goal && !L::LOOKS_BACK {
                    continue;
                }
            }
            let (shown, reads) = (run.source.shown(), &run.source.reads);
            let asked = reads.asked.get();
            if start > 0 && (reads.start.get() < start || asked & reads::OLD_OPENER != 0) {
                // Where an old opener lies is not known, so each try goes twice as far back.
                let cursor = run.own_cursor();
                let guess =
                    start.saturating_sub((cursor - start).saturating_sub(2 * spacing).max(1));
                let offset =
                    Some(reads.start.get()).filter(|&offset| offset < start).unwrap_or(guess);
                break Outcome::LooksBack { offset, cursor };
            }
            if item.is_none() && run.state.is_done() {
                let is_unclosed = is_unclosed && checkpoint.carried.is_nested();
                break Outcome::Lexed(Lexed { next: None, shown, asked, is_unclosed });
            }
            if end >= goal && !has_read_far && shown > end + 4 * spacing {
                // Each resumed run would read that far again, so such segments double in length.
                has_read_far = true;
                let first =
                    segments.first_reader(shown - spacing).map_or(start, |first| first.min(start));
                goal = goal.max(2 * start - first);
            }
            if end >= goal
                && let Some((carried, cursor)) = run.carried()
                && (goal..self.len).contains(&cursor)
                && !carried.is_over()
                && run.state.driver.is_fresh_at(run.cursor())
            {
                let next = Some((Checkpoint::new(carried, run.holder.clone()), cursor));
                break Outcome::Lexed(Lexed { next, shown, asked, is_unclosed: false });
            }
            if shown.min(end) - start.min(end) > *budget
                || item.is_none() && shown - start > *budget
            {
                break Outcome::Spent;
            }
            if item.is_none() {
                if run.source.is_all_shown() {
                    break Outcome::Starved;
                }
                run.source
                    .show(shown + (shown.saturating_sub(goal) / 4).clamp(margin, 4 * spacing));
            }
        };
        *budget = budget.saturating_sub(run.source.shown() - start);
        outcome
    }
}

/// `checkpoint`, or an equal one of the `recent`. Most texts have few that differ.
fn share<L: PartialEq>(recent: &mut Vec<Saved<L>>, checkpoint: Checkpoint<L>) -> Saved<L> {
    let saved = match recent.iter().rposition(|saved| **saved == checkpoint) {
        Some(index) => recent.remove(index),
        None => Shared::new(checkpoint),
    };
    if recent.len() == RECENT {
        recent.remove(0);
    }
    recent.push(saved.clone());
    saved
}
