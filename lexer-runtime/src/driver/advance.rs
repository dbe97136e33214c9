//! Finds the next action, whenever that is not simply the one of the cached token on offer.

use core::ops::ControlFlow::{self, Break, Continue};
use core::ops::Range;

use super::indentation::Verdict;
use super::{Cold, Driver, Flags, Held};
use crate::error::{Fault, Limit};
use crate::grammar::Grammar;
use crate::position::MARK;
use crate::scan::{Haystack, Match};
use crate::tables::{RuleId, Special, UNMATCHED};
use crate::text::take_chars;

/// What to do next.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Step {
    /// Run this rule on the driver's token. [`UNMATCHED`] stands for text that no rule takes.
    Act(RuleId),
    /// Hand out [`Driver::take_fault`].
    Fault,
    /// The input has ended inside the condition that [`Driver::unclosed`] gives.
    Unclosed,
    /// The answer depends on input that has not arrived.
    Starved,
    /// An included source has ended.
    Leave,
    Over,
}

/// What the two ends of an input in memory need. They take most of the time of a short one.
pub(crate) enum Glance {
    /// It is over.
    End,
    /// A call of [`Driver::open_short`].
    Short,
    /// A call of [`Driver::advance`].
    Other,
}

impl Driver {
    /// Settles the end of `bytes`, which are all of the input, if that takes no work.
    #[inline(always)]
    pub(crate) fn glance(&mut self, grammar: &Grammar, bytes: &[u8]) -> Glance {
        if self.flags.any(Flags::DISTURBED | Flags::PARTIAL) {
            return Glance::Other;
        }
        if self.scanner.is_before_short(&grammar.tables, bytes.len().wrapping_sub(self.end)) {
            return Glance::Short;
        }
        if self.scanner.skips_to(bytes.len()) && self.ends_plainly(grammar, true) {
            self.end_plainly(grammar, bytes);
            return Glance::End;
        }
        Glance::Other
    }

    /// Scans `bytes`, and takes the first token if nothing must come before it. Each lexer gets a copy.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn open_short(&mut self, grammar: &Grammar, bytes: &[u8]) -> Option<RuleId> {
        self.scanner.scan_short(&self.haystack(grammar, bytes, true), self.end);
        // Unmatched text may be a byte-order mark.
        self.take(UNMATCHED, grammar.tables.has_indentation)
    }

    /// The next step on `bytes`, after which the input ends if it `is_complete`.
    #[inline(always)]
    pub(crate) fn advance(&mut self, grammar: &Grammar, bytes: &[u8], is_complete: bool) -> Step {
        if self.flags.any(Flags::DISTURBED) {
            if !self.calms_down(grammar) {
                return self.decide(grammar, bytes, is_complete, None);
            }
            if grammar.tables.has_indentation
                && let Some((found, condition)) = self.pending().indentation.waiting.take()
                && (found.start, condition) == (self.end, self.condition())
            {
                self.end = found.end;
                self.start = found.start;
                self.scanner.offer_after(&grammar.tables, found);
                return Step::Act(found.rule);
            }
        }
        self.search_anew(grammar, bytes, is_complete)
    }

    /// Concludes the last action, and says whether nothing is then pending.
    #[inline]
    fn calms_down(&mut self, grammar: &Grammar) -> bool {
        self.conclude();
        let is_calm = !self.flags.any(Flags::UNOPENED | Flags::OVER | Flags::MORE | Flags::RESUMED)
            && self.cold.get().is_some_and(|Cold { pending, fault, .. }| {
                pending.anchor.is_none()
                    && pending.special.is_none()
                    && !pending.indentation.is_moving()
                    && !pending.candidates.is_running()
                    && pending.held.is_none()
                    && pending.fence.is_none()
                    && fault.is_none()
                    && !pending.progress.is_stuck(grammar.limits.max_stalls)
            });
        self.flags.take(if is_calm { Flags::BUSY | Flags::DECLINED } else { 0 });
        is_calm
    }

    /// Whether nothing is left to do at the end of the bytes.
    #[inline(always)]
    fn ends_plainly(&self, grammar: &Grammar, is_complete: bool) -> bool {
        // A resumed run can be in an unclosed condition with no opener on record.
        let is_bare = self.cold.get().is_none() && self.covered.is_empty();
        is_bare && is_complete && !grammar.tables.has_specials
    }

    #[inline(always)]
    fn end_plainly(&mut self, grammar: &Grammar, bytes: &[u8]) -> Step {
        (self.start, self.end) = (bytes.len(), bytes.len());
        self.flags.set(if grammar.is_enum { 0 } else { Flags::OVER });
        Step::Over
    }

    /// Whether `found` can go ahead, as far as indentation goes. If not, what comes first is pending.
    #[inline(always)]
    fn inspect(&mut self, text: &Haystack<'_>, found: Match) -> bool {
        let (condition, pending) = (self.condition(), self.pending());
        if !text.tables.has_layout(condition) || pending.indentation.pauses > 0 {
            self.relax_watch();
            return true;
        }
        let verdict = pending.indentation.inspect(text, found, condition);
        self.update_watch();
        match verdict {
            Verdict::Go => return true,
            Verdict::Events => {}
            Verdict::Stray(space, range) => self.report(Fault::Margin(space), range),
        }
        // What comes first may change all that the candidates depend on, so they start anew.
        self.defer().candidates.stop();
        self.flags.set(Flags::DECLINED);
        false
    }

    /// As [`Driver::advance`], where nothing is pending. Each lexer gets a copy, in which the optimizer
    /// knows the tables, and that takes half the instructions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn search_anew(&mut self, grammar: &Grammar, bytes: &[u8], is_complete: bool) -> Step {
        self.keep_lines_near(grammar, bytes);
        let text = self.haystack(grammar, bytes, is_complete);
        match self.scanner.find(&text, &mut self.end, false) {
            Some(Match { rule, start, end, far }) if rule != UNMATCHED && far == end => {
                if end > self.watch {
                    if self.is_behind_flaw(end) {
                        return self.decide(grammar, bytes, is_complete, None);
                    }
                    let found = Match::new((rule, start, end));
                    if grammar.tables.has_indentation && !self.inspect(&text, found) {
                        self.pending().indentation.waiting = Some((found, self.condition()));
                        return self.interpose(grammar, bytes, is_complete);
                    }
                }
                (self.start, self.end) = (start, end);
                Step::Act(rule)
            }
            None if self.ends_plainly(grammar, is_complete) => self.end_plainly(grammar, bytes),
            found => self.decide(grammar, bytes, is_complete, Some(found)),
        }
    }

    /// The step that must come before the match at the cursor, which is usually an indentation rule.
    #[inline(always)]
    fn interpose(&mut self, grammar: &Grammar, bytes: &[u8], is_complete: bool) -> Step {
        let cold = self.cold.get_mut();
        if cold.fault.is_none()
            && cold.pending.fence.is_none()
            && let Break(step) = self.special_step(grammar)
        {
            return self.stop_for(step);
        }
        self.decide(grammar, bytes, is_complete, None)
    }

    /// As [`Driver::advance`], with all that is pending. The scanner may have `searched` already.
    #[inline(never)]
    fn decide(
        &mut self,
        grammar: &Grammar,
        bytes: &[u8],
        is_complete: bool,
        mut searched: Option<Option<Match>>,
    ) -> Step {
        self.keep_lines_near(grammar, bytes);
        self.scanner.withdraw();
        self.conclude();
        loop {
            let found = match searched.take() {
                Some(found) => Continue(found),
                None => self.search(grammar, bytes, is_complete),
            };
            let text = self.haystack(grammar, bytes, is_complete);
            let step = match found {
                Break(step) => Some(step),
                Continue(_) if self.is_behind_flaw(self.end) => Some(self.flaw()),
                Continue(Some(found)) => self.consider(grammar, &text, found),
                Continue(None) if self.end < bytes.len() || !is_complete => Some(Step::Starved),
                Continue(None) => self.at_end(grammar),
            };
            if let Some(step) = step {
                return self.stop_for(step);
            }
        }
    }

    /// Passes `step` on. Unless it is an action, the token is then empty.
    #[inline(always)]
    fn stop_for(&mut self, step: Step) -> Step {
        if !matches!(step, Step::Act(_)) {
            self.set_token(self.end..self.end);
        }
        step
    }

    /// Settles what the last action has left open, now that it is known not to reject.
    #[inline]
    pub(crate) fn conclude(&mut self) {
        let Some(cold) = &mut self.cold.0 else { return };
        cold.found = None;
        if self.flags.any(Flags::BUSY) && !self.flags.any(Flags::DECLINED) {
            let pending = &mut cold.pending;
            pending.candidates.stop();
            pending.special = None;
            if self.flags.take(Flags::MORE) {
                pending.anchor.get_or_insert(self.start);
            }
            self.flags.take(Flags::RESUMED);
            // From here on no action is open, as after a reject.
            self.flags.set(Flags::DECLINED);
        }
    }

    /// Does what is owed from earlier steps, or else searches at the cursor.
    fn search(
        &mut self,
        grammar: &Grammar,
        bytes: &[u8],
        is_complete: bool,
    ) -> ControlFlow<Step, Option<Match>> {
        if self.flags.any(Flags::OVER) {
            return Break(Step::Over);
        }
        if self.flags.any(Flags::UNOPENED) {
            if !bytes.is_empty() || is_complete {
                self.open(grammar, bytes);
            } else if self.cold.get().is_none_or(|cold| cold.pending.special.is_none()) {
                return Break(Step::Starved);
            }
        }
        let text = self.haystack(grammar, bytes, is_complete);
        let mut keeps_skips = false;
        if self.flags.any(Flags::BUSY) {
            self.owed(grammar, &text)?;
            if self.flags.any(Flags::UNOPENED) {
                return Break(Step::Starved);
            }
            let pending = &mut self.cold.get_mut().pending;
            if pending.candidates.is_running() {
                return Continue(pending.candidates.next(&mut self.scanner, &text, self.end));
            }
            keeps_skips = pending.anchor.is_some();
        }
        Continue(self.find(&text, keeps_skips))
    }

    /// A second copy of the scanner's search would cost every program its size.
    #[inline(never)]
    fn find(&mut self, text: &Haystack<'_>, keeps_skips: bool) -> Option<Match> {
        self.scanner.withdraw();
        let found = self.scanner.find(text, &mut self.end, keeps_skips);
        self.scanner.withdraw();
        found
    }

    pub(super) fn open(&mut self, grammar: &Grammar, bytes: &[u8]) {
        let tables = &grammar.tables;
        self.flags.take(Flags::UNOPENED);
        let has_mark = tables.is_text && bytes.starts_with(MARK);
        if has_mark && !grammar.is_enum && !tables.takes_bom {
            self.pass_mark();
        }
        if tables.has_indentation {
            self.pending().indentation.open(if has_mark { MARK.len() } else { 0 });
            self.update_watch();
        }
        self.begin_run(grammar);
    }

    fn pass_mark(&mut self) {
        self.flags.set(Flags::MARKED);
        self.scanner.forget(self.end);
        self.set_token(MARK.len()..MARK.len());
        if let Some(cold) = &mut self.cold.0 {
            cold.pending.openers.move_to(MARK.len());
        }
    }

    /// Makes `pre` the next action, even if no text has arrived.
    pub(crate) fn begin_run(&mut self, grammar: &Grammar) {
        if grammar.tables.has_pre && !self.flags.any(Flags::BEGUN) {
            self.make_due(Special::Pre);
        }
        self.flags.set(Flags::BEGUN);
    }

    fn make_due(&mut self, special: Special) {
        self.flags.set(Flags::DECLINED);
        self.defer().special = Some((special, None));
    }

    /// What is owed from earlier steps: errors for malformed input, a held match, a special rule.
    fn owed(&mut self, grammar: &Grammar, text: &Haystack<'_>) -> ControlFlow<Step> {
        if self.cold.get_mut().fault.is_some() {
            return Break(Step::Fault);
        }
        let held_end = self.pending().held.map_or(self.end, |held| held.found.end);
        if self.is_behind_flaw(held_end) {
            return Break(self.flaw());
        }
        let pending = &mut self.cold.get_mut().pending;
        if let Some(held) = &mut pending.held {
            if !text.is_complete && held.wants > 0 {
                // `usize::MAX` waits for the end, so counting would be wasted.
                let rest = if held.wants == usize::MAX { &[] } else { &text.bytes[held.from..] };
                let (len, count) = take_chars(rest, held.wants, grammar.tables.is_text);
                (held.from, held.wants) = (held.from + len, held.wants - count);
                if held.wants > 0 {
                    return Break(Step::Starved);
                }
            }
            let Held { found, is_resumed, .. } = *held;
            pending.held = None;
            self.flags.set(if is_resumed { Flags::RESUMED } else { 0 });
            return Break(self.hand_out(grammar, found));
        }
        self.special_step(grammar)
    }

    /// Hands out the rule without a pattern that is due, if any.
    #[inline(always)]
    fn special_step(&mut self, grammar: &Grammar) -> ControlFlow<Step> {
        let (cursor, cold) = (self.end, self.cold.get_mut());
        let pending = &mut cold.pending;
        loop {
            if let Some((kind, after)) = pending.special {
                if let Some(rule) = grammar.tables.special(kind, self.scanner.condition(), after) {
                    cold.found = Some(Match::new((rule, cursor, cursor)));
                    // Indentation rules leave the text that `more` holds to a later rule.
                    let anchor = pending.anchor.take_if(|_| kind == Special::Eof);
                    self.set_token(anchor.unwrap_or(cursor)..cursor);
                    self.flags.take(Flags::DECLINED);
                    self.flags.set(Flags::BUSY);
                    return Break(Step::Act(rule));
                }
                pending.special = None;
            }
            match pending.indentation.step(grammar.limits.max_indent_depth) {
                Ok(Some(kind)) => pending.special = Some((kind, None)),
                Ok(None) => return Continue(()),
                Err(fault) => return Break(self.fail(fault, cursor..cursor)),
            }
        }
    }

    /// Hands `found` out, unless something must come before it.
    fn consider(
        &mut self,
        grammar: &Grammar,
        text: &Haystack<'_>,
        mut found: Match,
    ) -> Option<Step> {
        if found.rule == UNMATCHED {
            let (start, rest) = (found.start, &text.bytes[found.start..]);
            if grammar.is_enum
                && text.tables.is_text
                && self.is_at_first_byte()
                && rest.starts_with(MARK)
            {
                self.pass_mark();
                return None;
            }
            // Only the next byte tells whether it is passed over.
            if rest == b"\r" && !text.is_complete && !grammar.is_enum && text.tables.is_text {
                return Some(Step::Starved);
            }
            let end = match grammar.is_enum && !self.is_behind_flaw(start + 1) {
                true => self.scanner.failure_end(text, start),
                false => start + take_chars(rest, 1, text.tables.is_text).0,
            };
            found = Match::new((UNMATCHED, start, end));
        }
        let Some(cold) = &mut self.cold.0 else { return Some(self.hand_out(grammar, found)) };
        let (pending, limit) = (&mut cold.pending, grammar.limits.max_stalls);
        if pending.progress.is_stuck(limit) {
            return Some(self.fail(Fault::Limit(Limit::MaxStalls, limit), found.start..found.end));
        }
        // A match without text stands for the character after it.
        let end = found.end.max(found.start + 1);
        if end > self.watch && text.tables.has_indentation && !self.inspect(text, found) {
            return None;
        }
        if !self.is_behind_flaw(found.end) {
            return Some(self.hand_out(grammar, found));
        }
        let cold = self.cold.get_mut();
        if cold.map.flaw_from(found.start).is_some_and(|flaw| flaw.1 == (found.start..found.end)) {
            // Malformed input that is a token by itself gets its error, and no action.
            cold.pending.candidates.stop();
            self.end = found.end;
        } else {
            cold.pending.held = Some(Held { found, wants: 0, from: found.end, is_resumed: false });
        }
        self.flags.set(Flags::BUSY | Flags::DECLINED);
        None
    }

    /// Makes `found` the current match.
    fn hand_out(&mut self, grammar: &Grammar, found: Match) -> Step {
        (self.start, self.end) = (found.start, found.end);
        self.flags.take(Flags::DECLINED);
        let mut is_quiet = found.far == found.end;
        if let Some(cold) = &mut self.cold.0 {
            let pending = &mut cold.pending;
            // Errors leave the text that `more` holds to a later rule, and so does a held indentation rule.
            let takes_text = pending.special.is_none_or(|(kind, _)| kind == Special::Eof);
            if takes_text && found.rule != UNMATCHED {
                self.start = pending.anchor.take().unwrap_or(found.start);
            }
            is_quiet &= self.start == found.start
                && pending.anchor.is_none()
                && pending.special.is_none()
                && !pending.candidates.is_running()
                && !self.flags.any(Flags::MORE | Flags::RESUMED);
        }
        if is_quiet {
            self.flags.take(Flags::BUSY);
            self.scanner.offer(&grammar.tables, found.end);
        } else {
            let pending = self.defer();
            if found.start == found.end && pending.special.is_none() {
                pending.progress.stall(found.start, found, grammar.limits.max_stalls);
            }
            self.cold.get_mut().found = Some(found);
        }
        Step::Act(found.rule)
    }

    /// Whether malformed input before `offset` has not had its error.
    #[inline]
    fn is_behind_flaw(&self, offset: usize) -> bool {
        self.cold.get().and_then(|cold| cold.pending.fence).is_some_and(|fence| fence < offset)
    }

    /// Reports the malformed input at the fence, and moves the fence on.
    #[cold]
    fn flaw(&mut self) -> Step {
        let cold = self.cold.get_mut();
        let flaw = cold.pending.fence.and_then(|fence| cold.map.flaw_from(fence));
        let (flaw, range) = flaw.expect("the fence stands at a flaw");
        cold.pending.fence = cold.map.flaw_from(range.end).map(|(_, next)| next.start);
        self.update_watch();
        self.fail(Fault::Malformed(flaw), range)
    }

    fn fail(&mut self, fault: Fault, range: Range<usize>) -> Step {
        self.report(fault, range);
        Step::Fault
    }

    #[inline(always)]
    pub(crate) fn update_watch(&mut self) {
        self.relax_watch();
        self.watch = self.watch.min(self.pending().indentation.watch());
    }

    /// Lets the first code of lines pass, until [`Driver::update_watch`].
    #[inline(always)]
    fn relax_watch(&mut self) {
        self.watch = self.pending().fence.unwrap_or(usize::MAX);
    }

    /// Watches for the first code of lines if those count in the condition that has just come up.
    #[inline(always)]
    pub(crate) fn watch_margins(&mut self, grammar: &Grammar) {
        if grammar.tables.has_layout(self.condition()) {
            self.update_watch()
        } else {
            self.relax_watch()
        }
    }

    /// The step at the end of a source, or `None` if a rule without a pattern is now due.
    fn at_end(&mut self, grammar: &Grammar) -> Option<Step> {
        let (condition, tables) = (self.scanner.condition(), &grammar.tables);
        let eof = tables.special(Special::Eof, condition, None);
        if grammar.is_enum {
            // The rule that stands in for a missing `eof` variant is for conditions that were begun.
            let is_due = |&rule: &RuleId| !tables.rule(rule).is_skip || !self.covered.is_empty();
            let eof = eof.filter(is_due).filter(|_| !self.flags.any(Flags::ENDED));
            self.flags.set(if eof.is_some() { Flags::ENDED } else { 0 });
            self.set_token(self.end..self.end);
            return Some(eof.map_or(Step::Over, Step::Act));
        }
        let (end, cold) = (self.end, self.cold.get_mut());
        let (is_included, pending) = (cold.depth > 0, &mut cold.pending);
        if tables.has_layout(condition) && pending.indentation.close() {
            self.flags.set(Flags::BUSY | Flags::DECLINED);
            return None;
        }
        if !is_included && eof.is_some() && !pending.ended.contains(&condition) {
            pending.ended.push(condition);
            self.make_due(Special::Eof);
            return None;
        }
        let held = pending.anchor.take().filter(|&start| start < end);
        self.flags.set(if is_included { 0 } else { Flags::OVER });
        Some(match held {
            _ if !is_included && eof.is_none() && self.unclosed(grammar).is_some() => {
                Step::Unclosed
            }
            Some(start) => self.fail(Fault::Unfinished, start..end),
            None if is_included => Step::Leave,
            None => Step::Over,
        })
    }
}
