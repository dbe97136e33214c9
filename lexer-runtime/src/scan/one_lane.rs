//! Scans ahead with one walk of the table, and without a branch for each token. This serves short
//! input, which is not worth setting up all lanes for, and unoptimized builds.

use core::hint::select_unpredictable;

use super::Stretch;
use super::entries::{Entries, Tally};
use crate::tables::{NO_COLUMN, StateId, Tables};
use crate::unchecked::{entry, follow, unchecked};

/// Writes the entries of `stretch`, which has at most `most` bytes. Only conditions need the states, and
/// each store costs.
///
/// # Panics
/// If the automaton is wide.
#[inline(always)]
pub(super) fn scan(entries: &mut Entries, stretch: &Stretch<'_>, most: usize) -> Tally {
    let &Stretch { tables, text, len, first, .. } = stretch;
    assert!(!tables.is_wide && tables.has_state(first));
    let (table, columns, endings) = (tables.next(), tables.columns(), tables.endings());
    let first_cut = tables.first_cut as usize;
    let (mut state, mut start, mut count, mut at) = (first as usize, 0, 0, 0);
    let (bytes, room) = (&text[..len], most + 2);
    let with_states = tables.has_conditions;
    entries.has_states = with_states;
    let [rules, starts, ends, states] = entries.columns(room);
    let (rules, starts) = (&mut rules[..room], &mut starts[..room]);
    let (ends, states) = (&mut ends[..room], &mut states[..room]);
    // Writes the entry for a token that would end here, and keeps it if the next state says so.
    macro_rules! enter {
        ($column:expr) => {
            // SAFETY: the table invariant. `state` is the first or came from the table, and the column is
            // that of a class of these tables.
            let next = unchecked!(unsafe { follow(table, $column, state) });
            // Unoptimized, these lines cost more than the branch that is mispredicted.
            if cfg!(not(debug_assertions)) || next >= first_cut {
                // SAFETY: as above.
                let [rule, keep_from] = unchecked!(unsafe { entry(endings, 0, state << 1) });
                rules[count] = rule;
                starts[count] = start as u16;
                ends[count] = at as u16;
                if with_states {
                    states[count] = state as StateId;
                }
                count += (next as StateId >= keep_from) as usize;
                start = select_unpredictable(next >= first_cut, at, start);
            }
            state = next;
        };
    }
    while at < len {
        // With the call outside it, this loop has all registers to itself.
        while at < len
            && let column @ ..NO_COLUMN = columns[bytes[at] as usize]
        {
            enter!(column as usize);
            at += 1;
        }
        if at < len {
            enter!(decode(tables, text, at));
            at += 1;
        }
    }
    if stretch.ends_input {
        enter!(tables.end().index() * tables.stride);
    }
    let (covered, cuts) = (start as u16, (count + (start > 0) as usize * 2) as u16);
    Tally { scanned: len as u16, covered, cuts, entries: count as u16, last: state as StateId }
}

/// The column of the character at `at`.
#[cold]
#[inline(never)]
fn decode(tables: &Tables, text: &[u8], at: usize) -> usize {
    tables.class(text, at).index() * tables.stride
}
