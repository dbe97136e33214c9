//! Runs a scan beside the [leaders](super::leaders), and ends it where it joins one.

use core::ops::Range;

use super::backtrack::Search;
use super::leaders::{Leader, MAX_LAG};
use super::walk::{BRIEF, run};
use super::{Accept, Match};
use crate::tables::{Context, LookClass, StateId, Tables, UNDECIDED, UNMATCHED};

/// A scan that reads no more than this past its token is cheap to repeat.
pub(super) const OVERRUN: usize = 12;
/// So few bytes are not worth a call.
const FEW: usize = 6;

/// How a scan went beside the leaders.
pub(super) enum Followed {
    /// It accepts nothing after this state at this offset: it was cut, or has joined a leader.
    Cut(StateId, usize),
    /// It joined a leader that went on to this accept.
    Accepted(Accept),
    /// It joined a leader that accepts nothing more, after this match.
    Found(Match),
    /// It met none.
    Alone,
}

impl Search<'_> {
    /// Makes a leader of the scan from the state `first`, whose longest match is `found`.
    #[inline(never)]
    pub(super) fn add_leader(&mut self, first: StateId, Match { rule, start, far, .. }: Match) {
        let accept = (rule != UNMATCHED).then_some(Accept { rule, at: far, far });
        self.memo.get_or_insert_default().leaders.add(Leader { state: first, at: start, accept });
    }

    /// Scans from the state `first` at `start`, up to the first state that loops and decides no token.
    #[inline(always)]
    pub(super) fn follow_leaders(&mut self, first: StateId, start: usize) -> Followed {
        let (tables, bytes) = (self.tables, self.text.bytes);
        if self.memo.as_ref().is_none_or(|memo| !memo.leaders.are_near(start)) {
            return Followed::Alone;
        }
        // The last accept so far, unless that takes a closer look.
        let (mut state, mut last) = (first, Some(Match::unmatched(start)));
        for at in start..bytes.len().min(start + BRIEF) {
            let next = tables.step(state, tables.class(bytes, at));
            if next >= tables.first_cut {
                return Followed::Cut(state, at);
            }
            let rule = tables.accepted(state);
            if at > start && rule != UNDECIDED {
                // That rule holds wherever the state is cut, but its assertion or context may fail where it goes on.
                let is_sure = tables.accepts(state).next() == Some((rule, LookClass::ANY))
                    && tables.rule(rule).context == Context::None;
                last = is_sure.then_some(Match::new((rule, start, at)));
            } else if at > start {
                last = last.filter(|_| tables.accepts(state).next().is_none());
                if next == state && self.text.is_boundary(at) {
                    return match (self.join_leader(state, start, at), last) {
                        (None, _) => Followed::Alone,
                        (Some(Leader { accept: Some(accept), .. }), _) if accept.at > at => {
                            Followed::Accepted(accept)
                        }
                        (_, Some(last)) => Followed::Found(last),
                        (_, None) => Followed::Cut(state, at),
                    };
                }
            }
            state = next;
        }
        Followed::Alone
    }

    /// A leader that is in `state` after the character at `at`. Those that it tries move up to `start`.
    #[inline(always)]
    fn join_leader(&mut self, state: StateId, start: usize, at: usize) -> Option<Leader> {
        let (tables, bytes, after) = (self.tables, self.text.bytes, self.text.after(at));
        let leaders = &mut self.memo.as_mut()?.leaders;
        let advance = |state, from, to| match to - from {
            0..=FEW => step_through(tables, bytes, state, from..to),
            _ => Some(run(tables, &bytes[..to], state, from))
                .filter(|end| end.1 == to)
                .map(|end| end.0),
        };
        for slot in &mut leaders.all {
            let Some(leader) = slot.filter(|leader| leader.at <= start) else { continue };
            let is_near = start - leader.at < MAX_LAG;
            let moved = if is_near { advance(leader.state, leader.at, start) } else { None };
            *slot = moved.map(|state| Leader { state, at: start, ..leader });
            if moved.and_then(|moved| advance(moved, start, after)) == Some(state) {
                leaders.note_join(start);
                return Some(leader);
            }
        }
        None
    }
}

/// The state after the bytes in `range`, unless one of them cuts.
#[inline(always)]
fn step_through(
    tables: &Tables,
    bytes: &[u8],
    state: StateId,
    mut range: Range<usize>,
) -> Option<StateId> {
    range.try_fold(state, |state, at| {
        Some(tables.step(state, tables.class(bytes, at))).filter(|&next| next < tables.first_cut)
    })
}
