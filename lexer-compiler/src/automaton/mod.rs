//! From a [`Grammar`] to the words that the runtime's `Tables` reads.
//!
//! The automata read classes of characters, not bytes, so a Unicode class costs one state however
//! many ranges it has. Macros run unoptimized, which is why the inner loops here index by hand.

mod alphabet;
mod automata;
mod blame;
mod determinize;
mod family;
mod fold;
mod intern;
mod minimize;
mod nfa;
mod plan;
mod rows;
mod too_large;
mod verdict;
mod witness;
mod write;

pub use alphabet::Alphabet;
pub use automata::{Automata, Sample};
pub use determinize::Dfa;
pub use intern::Interner;
use plan::Plan;
pub use too_large::{Cause, TooLarge};
pub use witness::Witnesses;

use crate::grammar::Grammar;

/// The tables of `grammar`, for a caller that wants no warnings or pictures.
pub fn compile(grammar: &Grammar) -> Result<Vec<u16>, TooLarge> {
    assemble(grammar, &explore(grammar)?)
}

/// Builds the automata. Time and memory are bounded for any patterns from [`crate::pattern`].
pub fn explore(grammar: &Grammar) -> Result<Automata, TooLarge> {
    let plan = Plan::new(grammar)?;
    let alphabet =
        Alphabet::new(&plan.nfa, grammar.options.is_text, !grammar.layout_conditions().is_empty())
            .ok_or_else(|| TooLarge { cause: Cause::Classes, ..plan.too_large(grammar) })?;
    let minimal_len = |dfa: &Dfa| minimize::minimize(dfa, grammar).states.len();
    let dfas = determinize::all(grammar, &plan, &alphabet, &minimal_len)?;
    Ok(Automata { alphabet, dfas, plan })
}

/// Unless it is `first_match`, the grammar's ranks may have changed since [`explore`].
pub fn assemble(grammar: &Grammar, automata: &Automata) -> Result<Vec<u16>, TooLarge> {
    let minimal: Vec<_> =
        automata.dfas.iter().map(|dfa| minimize::minimize(dfa, grammar)).collect();
    let folded =
        fold::fold(grammar, automata, &minimal).ok_or_else(|| automata.plan.too_large(grammar))?;
    Ok(write::write(grammar, automata, &folded))
}
