//! Decides which action runs next, for both front ends and for every kind of input.
//!
//! The usual token comes straight from the scanner's cache, in [`drive::next`]. A call that disturbs
//! the usual order withdraws the cache's offer, so that the next token takes the way through
//! [`Driver::advance`], and the usual one has nothing to test. Nothing in here knows a user's types.

mod advance;
mod calls;
mod candidates;
mod carried;
mod conditions;
pub(crate) mod drive;
mod indentation;
mod morph;
mod positions;
mod progress;
mod slot;
mod snapshot;
mod sources;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem::ManuallyDrop;
use core::ops::Range;
use core::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

use smallvec::SmallVec;

pub(crate) use advance::{Glance, Step};
use candidates::Candidates;
pub(crate) use carried::{Carried, Opened};
pub use conditions::Change;
pub(crate) use conditions::Covered;
use conditions::Openers;
use indentation::Indentation;
use progress::Progress;
pub use slot::Slot;
pub(crate) use snapshot::Snapshot;

use crate::error::Fault;
use crate::grammar::Grammar;
use crate::position::{Lines, MARK, SourceMap};
use crate::scan::{Haystack, Match, Scanner};
use crate::shared::spare;
use crate::tables::{ConditionId, RuleId, Special};

/// A run's state in one source. Only what most tokens need lies in here, so it is cheap to make, to
/// move and to clone.
// The order keeps `start` and `end` apart. Side by side they get loaded as one vector, and that load
// waits for both stores.
#[repr(C)]
pub struct Driver {
    scanner: Scanner,
    /// The last token's start in the bytes at hand.
    start: usize,
    /// A token that ends after this offset may have an indentation rule or an error before it.
    watch: usize,
    /// The last token's end, which is the *cursor*.
    end: usize,
    /// The source's offset of the first byte at hand.
    origin: usize,
    flags: Flags,
    /// Whether a clone may have to count lines from where this run last did.
    has_clones: AtomicBool,
    /// What a callback has not asked for since the driver was lent to it.
    unasked: AtomicU8,
    /// The conditions under the top one, which is the scanner's.
    covered: Covered,
    lines: Lines,
    cold: ColdBox,
}

#[derive(Clone, Copy, PartialEq)]
struct Flags(u16);

impl Flags {
    /// The source's first character has not been looked at.
    const UNOPENED: u16 = 1 << 0;
    /// Something in [`Pending`] may have to be done before the next token.
    const BUSY: u16 = 1 << 1;
    const OVER: u16 = 1 << 2;
    /// The last action has called `more`.
    const MORE: u16 = 1 << 3;
    /// The last action has rejected its match, or waits for input.
    const DECLINED: u16 = 1 << 4;
    /// The action has waited, and so has passed its guard.
    const RESUMED: u16 = 1 << 5;
    /// A byte-order mark at the start of the bytes at hand was passed over.
    const MARKED: u16 = 1 << 6;
    /// `pre`, and a token enum's `eof`, have had their turn.
    const BEGUN: u16 = 1 << 7;
    const ENDED: u16 = 1 << 8;
    /// The source map has edits.
    const EDITED: u16 = 1 << 9;
    /// A limit or a reader's failure has ended the run.
    const FAILED: u16 = 1 << 10;
    /// A token enum's lexer has only the start of its input.
    const PARTIAL: u16 = 1 << 11;
    /// Under any of these, the next token is not just the next match.
    const DISTURBED: u16 = Self::UNOPENED | Self::BUSY | Self::OVER;

    #[inline(always)]
    fn any(self, flags: u16) -> bool {
        self.0 & flags != 0
    }

    #[inline(always)]
    fn set(&mut self, flags: u16) {
        self.0 |= flags;
    }

    /// Clears `flags`, and says whether any was set.
    #[inline(always)]
    fn take(&mut self, flags: u16) -> bool {
        let any = self.any(flags);
        self.0 &= !flags;
        any
    }
}

/// What only some runs need.
#[derive(Clone, Default)]
struct Cold {
    pending: Pending,
    map: SourceMap,
    /// The current match, if that is not just the token.
    found: Option<Match>,
    /// What has gone wrong in the current action or step, and where.
    fault: Option<(Fault, Range<usize>)>,
    /// By how much the offsets before the cursor have shrunk in all, wrapping.
    shifted: usize,
    /// How many sources enclose this one.
    depth: usize,
    /// What last put the lanes out of step, for a profile.
    #[cfg(feature = "std")]
    setback: Option<crate::scan::Route>,
}

/// What actions leave for later tokens.
#[derive(Clone, Default)]
struct Pending {
    /// Where the next token starts, if that is before the cursor.
    anchor: Option<usize>,
    held: Option<Held>,
    candidates: Candidates,
    /// The kind of the rule without a pattern that is due, and the last one that rejected.
    special: Option<(Special, Option<RuleId>)>,
    /// Where the first malformed input starts that has not had its error.
    fence: Option<usize>,
    indentation: Indentation,
    openers: Openers,
    /// The conditions that have seen the end of input.
    ended: SmallVec<[ConditionId; 8]>,
    progress: Progress,
    /// The conditions of the enums that the lexer has morphed away from.
    suspended: Vec<morph::Suspended>,
}

/// A match whose action cannot run yet.
#[derive(Clone, Copy)]
struct Held {
    found: Match,
    /// How many characters it still needs from the offset `from` on.
    wants: usize,
    from: usize,
    /// Whether its guard has passed.
    is_resumed: bool,
}

spare!(mod spare_cold: Box<Cold>);

/// The [`Cold`] state, from its first use on. Only [`ColdBox::recycle`] drops it, since each place
/// that drops a driver would otherwise get a copy of that code.
struct ColdBox(Option<ManuallyDrop<Box<Cold>>>);

impl ColdBox {
    #[inline(always)]
    fn get(&self) -> Option<&Cold> {
        self.0.as_deref().map(|cold| &**cold)
    }

    #[inline(always)]
    fn get_mut(&mut self) -> &mut Cold {
        self.0.get_or_insert_with(Self::fresh)
    }

    #[cold]
    #[inline(never)]
    fn fresh() -> ManuallyDrop<Box<Cold>> {
        ManuallyDrop::new(spare_cold::take().unwrap_or_default())
    }

    #[inline(never)]
    fn copy(cold: &Cold) -> ManuallyDrop<Box<Cold>> {
        let mut copy = Self::fresh();
        Cold::clone_from(&mut copy, cold);
        copy
    }

    #[inline(never)]
    fn recycle(mut cold: Box<Cold>) {
        *cold = Cold::default();
        spare_cold::keep(cold);
    }
}

impl Drop for ColdBox {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(cold) = self.0.take() {
            Self::recycle(ManuallyDrop::into_inner(cold));
        }
    }
}

impl Driver {
    /// The state before a source whose text may not have arrived.
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self::with_flags(Flags::UNOPENED)
    }

    /// The state before `bytes`, which are all of a `lexer!`'s input.
    #[inline(always)]
    pub(crate) fn before(grammar: &Grammar, bytes: &[u8]) -> Self {
        let tables = &grammar.tables;
        let must_open = tables.has_pre | tables.has_indentation | (bytes.first() == MARK.first());
        Self::with_flags(if must_open { Flags::UNOPENED } else { Flags::BEGUN })
    }

    /// The state before a token enum's input, or before the start of that.
    #[inline(always)]
    pub(crate) fn of_enum(is_partial: bool) -> Self {
        Self::with_flags(if is_partial { Flags::PARTIAL } else { 0 })
    }

    #[inline(always)]
    fn with_flags(flags: u16) -> Self {
        Self {
            scanner: Scanner::new(0),
            start: 0,
            end: 0,
            watch: usize::MAX,
            origin: 0,
            flags: Flags(flags),
            has_clones: AtomicBool::new(false),
            unasked: AtomicU8::new(0),
            covered: Covered::default(),
            lines: Lines::NEW,
            cold: ColdBox(None),
        }
    }

    /// Makes the cached token on offer the current one, if its rule is below `bound`. It
    /// `checks_watch` where an indentation rule or malformed input may come first.
    #[inline(always)]
    pub(crate) fn take(&mut self, bound: RuleId, checks_watch: bool) -> Option<RuleId> {
        let last_end = if checks_watch { self.watch } else { usize::MAX };
        let (rule, start, end) = self.scanner.take(bound, last_end)?;
        (self.start, self.end) = (start, end);
        Some(rule)
    }

    /// As [`Driver::take`], for a token that the members of a family of conditions differ on.
    #[inline(always)]
    pub(crate) fn take_contested(&mut self, grammar: &Grammar) -> Option<RuleId> {
        let (rule, start, end) = self.scanner.take_contested(&grammar.tables, self.watch)?;
        (self.start, self.end) = (start, end);
        Some(rule)
    }

    /// What [`Driver::take`] would take.
    #[inline(always)]
    pub(crate) fn peek(&self, bound: RuleId, checks_watch: bool) -> Option<crate::scan::Entry> {
        self.scanner.peek(bound).filter(|&(_, _, end)| !checks_watch || end <= self.watch)
    }

    /// The rules, starts and ends of the cached tokens on offer, the offset that they count from, and
    /// the last offset at which one may end.
    #[inline(always)]
    pub(crate) fn offered(&self) -> ([&[u16]; 3], usize, usize) {
        let (columns, base) = self.scanner.offered();
        (columns, base, self.watch)
    }

    /// Moves past the first `count` of [`Driver::offered`], of which the last is `token`.
    #[inline(always)]
    pub(crate) fn take_offered(&mut self, count: usize, token: Range<usize>) {
        self.scanner.pass_offered(count);
        (self.start, self.end) = (token.start, token.end);
    }

    /// The last token's offsets in the bytes at hand.
    #[inline(always)]
    pub(crate) fn token(&self) -> Range<usize> {
        self.start..self.end
    }

    /// Makes `token` the last token, and so its end the cursor.
    #[inline(always)]
    pub(crate) fn set_token(&mut self, token: Range<usize>) {
        self.scanner.withdraw();
        (self.start, self.end) = (token.start, token.end);
    }

    /// Sends the next token the way through [`Driver::advance`].
    #[inline(always)]
    pub(crate) fn withdraw(&mut self) {
        self.scanner.withdraw();
    }

    /// Offers the cached tokens after the cursor again, unless something must come before them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn offer(&mut self, grammar: &Grammar) {
        if !self.flags.any(Flags::DISTURBED) {
            self.scanner.offer(&grammar.tables, self.end);
        }
    }

    /// Makes the token start at `start`, which is before the cursor.
    #[inline(always)]
    pub(crate) fn set_start(&mut self, start: usize) {
        self.start = start;
    }

    #[inline(always)]
    pub(crate) fn is_partial(&self) -> bool {
        self.flags.any(Flags::PARTIAL)
    }

    /// Whether a clone takes no call. Its fields then go straight to their places, and not by way of the
    /// stack.
    #[inline(always)]
    pub(crate) fn is_plain(&self) -> bool {
        self.cold.get().is_none() && !self.scanner.has_memo() && !self.covered.is_deep()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.flags.any(Flags::OVER)
    }

    /// Whether a limit or a reader's failure has ended the run.
    pub(crate) fn has_failed(&self) -> bool {
        self.flags.any(Flags::FAILED)
    }

    #[inline(always)]
    fn haystack<'a>(
        &self,
        grammar: &'a Grammar,
        bytes: &'a [u8],
        is_complete: bool,
    ) -> Haystack<'a> {
        let edge = if self.flags.any(Flags::MARKED) { MARK.len() as u8 } else { 0 };
        Haystack { tables: &grammar.tables, bytes, is_complete, edge }
    }

    #[inline(always)]
    fn pending(&mut self) -> &mut Pending {
        &mut self.cold.get_mut().pending
    }

    /// What is pending, for a change that the next token must not pass by.
    #[inline(always)]
    fn defer(&mut self) -> &mut Pending {
        self.scanner.withdraw();
        self.flags.set(Flags::BUSY);
        self.pending()
    }

    /// The route of `found`, which is about to run, for a profile.
    #[cfg(feature = "std")]
    #[inline]
    pub(crate) fn route(
        &mut self,
        grammar: &Grammar,
        bytes: &[u8],
        found: Match,
    ) -> Option<crate::scan::Route> {
        if self.pending().candidates.is_running() {
            return Some(crate::scan::Route::Reject);
        }
        self.scanner.route(&self.haystack(grammar, bytes, true), found)
    }

    /// Whether the next cached token was scanned for another family of conditions, for a profile.
    #[cfg(feature = "std")]
    #[inline]
    pub(crate) fn is_in_other_family(&self, grammar: &Grammar) -> bool {
        self.scanner.is_in_other_family(&grammar.tables)
    }

    /// What last put the lanes out of step, for a profile.
    #[cfg(feature = "std")]
    #[inline]
    pub(crate) fn setback(&mut self) -> &mut Option<crate::scan::Route> {
        &mut self.cold.get_mut().setback
    }
}

impl Clone for Driver {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self {
            covered: self.covered.clone(),
            cold: ColdBox(self.cold.get().map(ColdBox::copy)),
            scanner: self.scanner.clone(),
            has_clones: {
                self.has_clones.store(true, Relaxed);
                AtomicBool::new(true)
            },
            unasked: AtomicU8::new(0),
            ..*self
        }
    }
}
