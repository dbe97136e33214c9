//! The option `max_states`, and the error for a grammar that passes it.

use lexer_compiler::automaton::TooLarge;
use lexer_compiler::grammar::Options;
use lexer_compiler::source::Source;
use proc_macro2::Span;
use syn::LitInt;

use crate::messages::Messages;

/// A larger value allows all the states that the tables can number.
pub fn max_states(value: &LitInt) -> syn::Result<usize> {
    Ok(value.base10_parse::<usize>()?.min(Options::MOST_STATES))
}

pub fn report(error: &TooLarge, source: &Source, messages: &mut Messages) {
    let mut text = error.explain(&|rule| source.mention(rule, error.rule));
    if error.can_be_raised() {
        text += &format!(
            "\nor raise the limit with `#[lexlane(max_states = {})]`",
            Options::MOST_STATES
        );
    }
    let has_rule = error.rule.index() < source.pattern_of.len();
    let span =
        if has_rule { messages.span(&source.of(error.rule).place) } else { Span::call_site() };
    messages.error(span, text);
}
