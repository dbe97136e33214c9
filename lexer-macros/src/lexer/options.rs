//! The options in `#[lexlane(..)]` on a lexer's struct.

use lexer_compiler::grammar;
use lexer_compiler::pattern::Case;
use lexer_compiler::text::unknown;
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, Expr, Ident, Meta, MetaNameValue, Token};

use crate::limits::max_states;
use crate::messages::Messages;
use crate::tools::Tools;

const SWITCHES: [&str; 4] = ["first_match", "ignore_case", "ignore_ascii_case", "bytes"];
/// The fields of the runtime's `Limits`.
const LIMITS: [&str; 6] = [
    "max_condition_depth",
    "max_indent_depth",
    "max_include_depth",
    "max_pushed_len",
    "max_token_len",
    "max_stalls",
];

#[derive(Clone)]
pub struct Options {
    /// The value of `crate`.
    pub root: Option<TokenStream>,
    pub grammar: grammar::Options,
    pub case: Case,
    pub limits: Vec<(Ident, Expr)>,
    pub tools: Tools,
}

pub fn is_ours(attribute: &Attribute) -> bool {
    attribute.path().is_ident("lexlane")
}

pub fn options(attributes: &[Attribute], messages: &mut Messages) -> Options {
    let mut options = Options {
        root: None,
        grammar: grammar::Options::DEFAULT,
        case: Case::Exact,
        limits: Vec::new(),
        tools: Tools::default(),
    };
    for attribute in attributes.iter().filter(|attribute| is_ours(attribute)) {
        let all = attribute.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
        for option in messages.note(all).into_iter().flatten() {
            messages.note(options.set(&option));
        }
    }
    options
}

impl Options {
    fn set(&mut self, option: &Meta) -> syn::Result<()> {
        let ident = option.path().require_ident()?;
        let name = ident.to_string();
        let value = || match option {
            Meta::NameValue(pair) => Ok(&pair.value),
            _ => Err(Error::new_spanned(option, format!("write `{name} = N`, with a number"))),
        };
        match name.as_str() {
            "first_match" => self.grammar.first_match = true,
            "ignore_case" | "ignore_ascii_case" => {
                let case = if name == "ignore_case" { Case::Any } else { Case::AnyAscii };
                if ![Case::Exact, case].contains(&std::mem::replace(&mut self.case, case)) {
                    let text =
                        "`ignore_case` and `ignore_ascii_case` exclude each other; remove one";
                    return Err(Error::new(ident.span(), text));
                }
            }
            "bytes" => self.grammar.is_text = false,
            tool if Tools::NAMES.contains(&tool) => self.tools.switch_on(ident)?,
            "crate" => {
                let Meta::NameValue(MetaNameValue { value: Expr::Path(root), .. }) = option else {
                    return Err(Error::new_spanned(
                        option,
                        "write `crate = path`, with the path of lexlane",
                    ));
                };
                self.root = Some(root.to_token_stream());
                return Ok(());
            }
            "max_states" => {
                self.grammar.max_states =
                    Some(max_states(&syn::parse2(value()?.to_token_stream())?)?);
                return Ok(());
            }
            limit if LIMITS.contains(&limit) => {
                self.limits.retain(|(other, _)| other != ident);
                self.limits.push((ident.clone(), value()?.clone()));
                return Ok(());
            }
            other => {
                let switches = SWITCHES.into_iter().chain(Tools::NAMES);
                let known: Vec<_> = switches.chain(["crate", "max_states"]).chain(LIMITS).collect();
                let advice = format!("the options are {}", known.join(", "));
                return Err(Error::new(ident.span(), unknown("option", other, known, &advice)));
            }
        }
        let text = format!("`{name}` takes no value; write just its name, or leave it out");
        option.require_path_only().map(drop).map_err(|_| Error::new_spanned(option, text))
    }
}

/// Whether `attribute` is a field's `#[lexlane(keep)]`.
pub fn is_keep(attribute: &Attribute) -> bool {
    is_ours(attribute) && attribute.parse_args::<syn::Ident>().is_ok_and(|option| option == "keep")
}

/// Reports the options on a field that are not `keep`.
pub fn check_field(attributes: &[Attribute], messages: &mut Messages) {
    for attribute in attributes.iter().filter(|attribute| is_ours(attribute) && !is_keep(attribute))
    {
        messages.push(syn::Error::new_spanned(
            attribute,
            "a field's only option is `#[lexlane(keep)]`",
        ));
    }
}
