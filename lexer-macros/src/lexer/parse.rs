//! Reads a `lexer!` block: its struct here, and all after that with `items`.

use proc_macro2::TokenStream;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Generics, Result, Token, braced};

use super::answers::Answers;
use super::attributes::{configure, take_allowed};
use super::items::Items;
use super::options::options;
use super::syntax::{Field, Lexer};
use crate::messages::Messages;

/// Gives `None` if a `cfg` leaves the lexer out. `root` is the path of the `lexlane` crate.
pub fn lexer(
    input: ParseStream<'_>,
    root: &TokenStream,
    answers: &mut Answers,
    messages: &mut Messages,
) -> Result<Option<Lexer>> {
    let mut attributes = input.call(Attribute::parse_outer)?;
    if !configure(&mut attributes, answers) {
        return input.parse::<TokenStream>().map(|_| None);
    }
    let (allowed, visibility) = (take_allowed(&mut attributes), input.parse()?);
    if input.parse::<Option<Token![struct]>>()?.is_none() {
        return Err(input.error("a lexer starts with its struct, as in `pub struct Name {}`"));
    }
    let (name, mut generics): (_, Generics) = (input.parse()?, input.parse()?);
    generics.where_clause = input.parse()?;
    let mut fields = Vec::new();
    if input.parse::<Option<Token![;]>>()?.is_none() {
        let content;
        braced!(content in input);
        fields.extend(content.parse_terminated(Field::parse, Token![,])?);
    }
    fields.retain_mut(|field| configure(&mut field.attributes, answers));
    let options = options(&attributes, messages);
    let Items { token, error, conditions, definitions, pre, before, mid, post, prefixes, rules } =
        Items::of_lexer(input, allowed, answers, messages);
    Ok(Some(Lexer {
        root: options.root.clone().unwrap_or_else(|| root.clone()),
        attributes,
        options,
        visibility,
        name,
        generics,
        fields,
        token,
        error,
        conditions,
        definitions,
        pre,
        before,
        mid,
        post,
        prefixes,
        rules,
    }))
}

impl Parse for Field {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let (attributes, visibility, name) =
            (input.call(Attribute::parse_outer)?, input.parse()?, input.parse()?);
        input.parse::<Token![:]>().map_err(|_| {
            input.error("expected `:` and a type; a field is `name: Type` or `name: Type = value`")
        })?;
        let ty = input.parse()?;
        let value = input.parse::<Option<Token![=]>>()?.map(|_| input.parse()).transpose()?;
        Ok(Self { attributes, visibility, name, ty, value })
    }
}
