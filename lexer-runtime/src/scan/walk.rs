//! One walk of the table, up to the first cut.

use crate::simd::{Isa, vectorized};
use crate::tables::{NO_COLUMN, StateId, Tables};
use crate::unchecked::{follow, unchecked};

/// Tokens longer than this are worth the call to the vector code, which also decodes characters.
const SHORT: usize = 6;

/// A scan this short is cheap to go back over, so it needs no memo.
pub(super) const BRIEF: usize = 48;

/// Runs to the first cut, and gives the state before it and its offset.
#[inline(never)]
pub(super) fn run(tables: &Tables, bytes: &[u8], state: StateId, at: usize) -> (StateId, usize) {
    run_in_line(tables, bytes, state, at)
}

#[inline(always)]
pub(super) fn run_in_line(
    tables: &Tables,
    bytes: &[u8],
    state: StateId,
    mut at: usize,
) -> (StateId, usize) {
    assert!(tables.has_state(state));
    let short = if bytes.len() - at > SHORT { &bytes[..at + SHORT] } else { bytes };
    let (table, columns) = (tables.next(), tables.columns());
    let (first_cut, mut state) = (tables.first_cut as usize, state as usize);
    while at < short.len() {
        let column = columns[short[at] as usize];
        if column >= NO_COLUMN {
            break;
        }
        // SAFETY: the table invariant. `state` is the first, or came from the table.
        let next = unchecked!(unsafe { follow(table, column as usize, state) });
        if next >= first_cut {
            return (state as StateId, at);
        }
        crate::steps::count!(1);
        (state, at) = (next, at + 1);
    }
    if at == bytes.len() {
        (state as StateId, at)
    } else {
        run_on(tables, bytes, state as StateId, at)
    }
}

#[inline(never)]
fn run_on(tables: &Tables, bytes: &[u8], state: StateId, at: usize) -> (StateId, usize) {
    vectorized!(run_long, |tables: &'a Tables, bytes: &'a [u8], state: StateId, at: usize| -> (StateId, usize))
}

/// The rest of a long token, with vector skips wherever a state loops.
#[inline(always)]
fn run_long(
    isa: impl Isa,
    tables: &Tables,
    bytes: &[u8],
    mut state: StateId,
    mut at: usize,
) -> (StateId, usize) {
    while at < bytes.len() {
        let next = tables.step(state, tables.class(bytes, at));
        if next >= tables.first_cut {
            break;
        }
        at += 1;
        if next == state
            && let Some(set) = tables.loop_of(state)
        {
            let len = isa.run_len(set, &bytes[at..]);
            crate::steps::count!(len);
            at += len;
        }
        state = next;
    }
    (state, at)
}
