//! The options in `#[lexlane(..)]` on a lexer's struct.

use syn::{Attribute, Expr, Ident, LitInt};

use crate::grammar;
use crate::messages::{Messages, unknown};

const SWITCHES: [&str; 3] = ["first_match", "ignore_case", "bytes"];
/// The fields of the runtime's `Limits`.
const LIMITS: [&str; 6] = [
    "max_condition_depth",
    "max_indent_depth",
    "max_include_depth",
    "max_pushed_len",
    "max_token_len",
    "max_stalls",
];

pub struct Options {
    pub grammar: grammar::Options,
    pub ignore_case: bool,
    pub limits: Vec<(Ident, Expr)>,
}

pub fn is_ours(attribute: &Attribute) -> bool {
    attribute.path().is_ident("lexlane")
}

pub fn options(attributes: &[Attribute], messages: &mut Messages) -> Options {
    let mut options =
        Options { grammar: grammar::Options::DEFAULT, ignore_case: false, limits: Vec::new() };
    for attribute in attributes.iter().filter(|attribute| is_ours(attribute)) {
        messages.note(attribute.parse_nested_meta(|option| {
            let name = option.path.require_ident()?;
            match name.to_string().as_str() {
                "first_match" => options.grammar.first_match = true,
                "ignore_case" => options.ignore_case = true,
                "bytes" => options.grammar.is_text = false,
                "max_states" => options.grammar.max_states = max_states(&option.value()?.parse()?)?,
                limit if LIMITS.contains(&limit) => {
                    options.limits.retain(|(other, _)| other != name);
                    options.limits.push((name.clone(), option.value()?.parse()?));
                }
                other => {
                    let known = || SWITCHES.into_iter().chain(["max_states"]).chain(LIMITS);
                    let advice =
                        format!("the options are {}", known().collect::<Vec<_>>().join(", "));
                    return Err(option.error(unknown("option", other, known(), &advice)));
                }
            }
            Ok(())
        }));
    }
    options
}

/// A larger value allows all the states that the tables can number.
pub fn max_states(value: &LitInt) -> syn::Result<usize> {
    Ok(value.base10_parse::<usize>()?.min(grammar::Options::MOST_STATES))
}
