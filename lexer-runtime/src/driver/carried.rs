//! What a driver carries from one token to the next, without offsets, to go on with in another run.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::conditions::Openers;
use super::indentation::Margins;
use super::{Covered, Driver, Flags, Pending};
use crate::grammar::Grammar;
use crate::position::{Lines, MARK, Place, Renumbering, Site, Span};
use crate::shared::Shared;
use crate::tables::ConditionId;

/// Two drivers that carry the same go on alike on the same text, apart from their [`Opened`].
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Carried {
    condition: ConditionId,
    covered: Covered,
    flags: u16,
    margins: Margins,
    ended: SmallVec<[ConditionId; 8]>,
    /// The last [`Renumbering`].
    lines: [usize; 2],
    name: Option<Shared<str>>,
}

impl Carried {
    /// What a run starts with.
    pub fn first(grammar: &Grammar) -> Self {
        let mut first = Self::default();
        first.margins.open(grammar);
        first
    }

    /// Whether a condition that `begin` has pushed is open.
    pub fn is_nested(&self) -> bool {
        !self.covered.is_empty()
    }

    /// Whether a token has opened the current condition.
    pub fn has_opener(&self, grammar: &Grammar) -> bool {
        self.is_nested() || grammar.tables.is_exclusive(self.condition)
    }

    pub fn is_over(&self) -> bool {
        self.flags & Flags::OVER != 0
    }

    pub fn condition(&self) -> ConditionId {
        self.condition
    }
}

/// The tokens that opened the conditions, as seen from the cursor.
#[derive(Clone)]
pub(crate) struct Opened {
    openers: Openers,
    /// Those that number the lines of the openers, and all after them.
    renumberings: Vec<Renumbering>,
    cursor: usize,
}

impl Opened {
    /// How far before the cursor the start and the end of `site` lie, wrapping.
    fn distances(&self, site: &Site) -> [usize; 2] {
        [site.span.start, site.span.end].map(|offset| self.cursor.wrapping_sub(offset))
    }
}

impl PartialEq for Opened {
    fn eq(&self, other: &Self) -> bool {
        let ours = self.openers.open().map(|site| self.distances(site));
        ours.eq(other.openers.open().map(|site| other.distances(site)))
    }
}

impl Driver {
    /// What it carries past the offset `cursor` of `bytes`. There is none while a match or text from
    /// before the cursor is unfinished, or the text at the cursor is not the run's own input.
    pub(crate) fn carried(
        &self,
        grammar: &Grammar,
        bytes: &[u8],
        cursor: usize,
    ) -> Option<Carried> {
        let mut flags = self.flags.0 & (Flags::OVER | Flags::FAILED | Flags::BEGUN | Flags::ENDED);
        // An enum passes over a byte-order mark only if no rule takes it, so the text does not tell.
        if grammar.is_enum && cursor == MARK.len() {
            flags |= self.flags.0 & Flags::MARKED;
        }
        let (condition, covered) = (self.condition(), self.covered.clone());
        let mut carried = Carried { condition, covered, flags, ..Carried::default() };
        if let Some(cold) = self.cold.get() {
            let is_in_pushed_text =
                cold.map.edits.back().is_some_and(|last| last.range.end >= cursor);
            let has_morphed = cold.pending.suspended.iter().any(|other| other.has_conditions());
            if cold.depth > 0
                || is_in_pushed_text
                || has_morphed
                || !self.is_between(grammar, &cold.pending)
            {
                return None;
            }
            if let Some(last) = cold.map.renumberings.last() {
                // The action has given back text that keeps its old number.
                if last.from > self.span(cursor..cursor).end {
                    return None;
                }
                (carried.lines, carried.name) = (last.lines, last.name.clone());
            }
            carried.margins = cold.pending.indentation.margins(&bytes[..cursor]);
            carried.ended = cold.pending.ended.clone();
        }
        if self.flags.any(Flags::UNOPENED) {
            carried.margins.open(grammar);
        }
        Some(carried)
    }

    /// Whether nothing of an earlier match is left in `pending`.
    fn is_between(&self, grammar: &Grammar, pending: &Pending) -> bool {
        // An action that has not declined its match ends the turns of all others.
        let has_turns = self.flags.any(Flags::DECLINED)
            && (pending.candidates.is_running() || pending.special.is_some());
        self.is_over()
            || !(has_turns
                || self.flags.any(Flags::MORE)
                || pending.anchor.is_some()
                || pending.held.is_some()
                || pending.progress.is_stuck(grammar.limits.max_stalls))
    }

    /// Whether [`Driver::carried`] knows all about the text from `cursor` on: no stalls have been
    /// counted there, and no margin has been read.
    pub(crate) fn is_fresh_at(&self, cursor: usize) -> bool {
        self.cold.get().is_none_or(|cold| {
            !cold.pending.progress.has_stalled_at(cursor)
                && cold.pending.indentation.lead(cursor) == 0
        })
    }

    /// Whether no text before `cursor` is held for a later token.
    pub(crate) fn is_clear_of(&self, cursor: usize) -> bool {
        let anchor = self.cold.get().and_then(|cold| cold.pending.anchor);
        !self.flags.any(Flags::MORE) && anchor.is_none_or(|anchor| anchor >= cursor)
    }

    /// The openers, if there are any, as seen from the source's offset `cursor`.
    pub(crate) fn opened(&self, cursor: usize) -> Option<Opened> {
        let cold = self.cold.get()?;
        let (openers, all) = (&cold.pending.openers, &cold.map.renumberings);
        openers.open().next()?;
        let outermost =
            all.first().and_then(|_| openers.open().last()).map_or(0, |site| site.span.start);
        let first =
            all.partition_point(|renumbering| renumbering.from <= outermost).saturating_sub(1);
        Some(Opened { openers: openers.clone(), renumberings: all[first..].to_vec(), cursor })
    }

    /// Takes the openers of `opened`, as far before the cursor as they were. One that then does not
    /// `fit` the text is put at the cursor.
    pub(crate) fn reopen(&mut self, opened: &Opened, fits: &dyn Fn(&Span) -> bool) {
        let cursor = self.end;
        let moved = |site: &Site| {
            let [start, end] = opened.distances(site).map(|back| cursor.wrapping_sub(back));
            Site {
                span: Some(start..end).filter(fits).unwrap_or(cursor..cursor),
                ..Site::default()
            }
        };
        let Openers { begun, switched, .. } = &opened.openers;
        let openers = &mut self.pending().openers;
        begun.bottom_up().for_each(|site| openers.begun.push(moved(site)));
        openers.switched = switched.as_ref().map(moved);
        let renumberings = opened.renumberings.iter().map(|old| Renumbering {
            from: cursor.saturating_sub(opened.cursor - old.from),
            ..old.clone()
        });
        self.cold.get_mut().map.renumberings = renumberings.collect();
    }

    /// A driver that goes on with `carried` at the offset `at` of `bytes`, whose first has the
    /// source's offset `origin`. Unless that is 0, they hold a character before `at`, and the `place`
    /// of `at` is given.
    pub(crate) fn resumed(
        grammar: &Grammar,
        carried: &Carried,
        (bytes, origin): (&[u8], usize),
        at: usize,
        place: Option<Place>,
    ) -> Self {
        let tables = &grammar.tables;
        let mut driver = Self::with_flags(carried.flags & !Flags::MARKED);
        let has_mark = origin == 0 && tables.is_text && bytes.starts_with(MARK);
        let first = if has_mark { MARK.len() } else { 0 };
        let passes_mark = match grammar.is_enum {
            true => carried.flags & Flags::MARKED != 0 && at > 0,
            false => !tables.takes_bom,
        };
        let at = if passes_mark { at.max(first) } else { at };
        driver.flags.set(if has_mark && passes_mark { Flags::MARKED } else { 0 });
        (driver.start, driver.end, driver.origin) = (at, at, origin);
        driver.scanner.restart(carried.condition);
        driver.covered = carried.covered.clone();
        if let Some(place) = place.filter(|_| at > first) {
            driver.lines = Lines::at(at, place);
            if origin > 0 {
                driver.cold.get_mut().map.floor = Some((at, place));
            }
        }
        if carried.lines != [0; 2] || carried.name.is_some() {
            let renumbering =
                Renumbering { from: 0, lines: carried.lines, name: carried.name.clone() };
            driver.cold.get_mut().map.renumberings.push(renumbering);
        }
        // Only a run that has pending state looks for unclosed conditions at its end.
        if tables.has_indentation
            || carried.is_nested()
            || carried.margins != Margins::default()
            || !carried.ended.is_empty()
        {
            driver.flags.set(Flags::DECLINED);
            let pending = driver.defer();
            pending.ended = carried.ended.clone();
            pending.indentation = carried.margins.resume(grammar, at, first..=bytes.len());
            driver.update_watch();
        }
        driver.begin_run(grammar);
        driver
    }
}
