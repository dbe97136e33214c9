//! Reads from the tables what can be dropped.

use core::sync::atomic::AtomicU8;

use super::{Plan, RUNS, STRINGS};
use crate::simd::Role;
use crate::tables::{Kind, Tables};

impl Plan {
    pub(in crate::scan) fn new(tables: &Tables) -> Self {
        let start = tables.start(0, Kind::Other);
        let settled = |state| tables.step(state, tables.pad());
        let step = |state, byte| tables.byte_class(byte).map(|class| tables.step(state, class));
        let stays = |state, byte| step(state, byte) == Some(settled(state));
        let quote = tables.quotes().find(|quote| quote.condition == 0 && !quote.is_triple);
        let inside = quote.map_or(start, |quote| quote.inside);

        let mut roles = [0; 128];
        let takes_all = (127..=255).all(|byte| stays(inside, byte));
        for (byte, roles) in (0..=255).zip(&mut roles) {
            let repeats = |first| step(start, first).is_some_and(|state| stays(state, byte));
            *roles = match byte {
                b' ' | b'\t' | b'\n' | b'\r' if repeats(b' ') => Role::Blank as u8,
                b'0'..=b'9' if repeats(b'1') => Role::Digit as u8,
                _ => 0,
            } | match quote {
                Some(quote) if byte == quote.byte => Role::Quote as u8,
                Some(_) if stays(inside, byte) && (byte < 127 || takes_all) => Role::Plain as u8,
                Some(_) if byte == b'\\' => Role::Escape as u8,
                _ => 0,
            };
        }

        let with = |role: Role| {
            (0..=255).filter(move |&byte| roles[usize::from(byte).min(127)] & role as u8 != 0)
        };
        let takes = |state, role| with(role).all(|byte| stays(state, byte));
        let mut absorbs = alloc::vec![RUNS; tables.quicks().len()];
        for state in tables.all_states() {
            absorbs[tables.row(state)] |= if takes(state, Role::Plain) { STRINGS } else { 0 };
            for role in [Role::Blank, Role::Digit] {
                for byte in with(role) {
                    if let Some(next) = step(state, byte).filter(|&next| !takes(next, role)) {
                        absorbs[tables.row(next)] &= !RUNS;
                    }
                }
            }
        }
        Self {
            roles,
            absorbs,
            guesses: [start, inside],
            rest: AtomicU8::new(0),
            penalty: AtomicU8::new(0),
        }
    }
}
