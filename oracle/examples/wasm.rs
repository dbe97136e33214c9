//! The oracle as a WebAssembly module, for `scripts/check-targets wasm32`.

use lexlane_oracle::check::{Effort, Tally};
use lexlane_oracle::naive::draw;

/// Checks this many random grammars, and returns the number of cases. A failure traps.
#[unsafe(no_mangle)]
pub extern "C" fn check(grammars: u32) -> usize {
    let (mut tally, effort) = (Tally::default(), Effort { transitions: 50, lengths: &[250, 3000] });
    (0..grammars.into()).for_each(|seed| tally.check(&draw::spec(seed), seed, effort));
    tally.cases
}
