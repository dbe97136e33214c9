//! `rules!`: each set becomes a macro that hands its tokens to the lexers and sets that use it.

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Delimiter, Group, Ident, Punct, Spacing, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Visibility};

use super::answers::{Answers, Call};
use super::attributes::configure;
use super::items::Items;
use crate::messages::{Messages, position};

struct Header {
    attributes: Vec<Attribute>,
    visibility: Visibility,
    name: Ident,
    body: Group,
    /// The sets after this one.
    rest: TokenStream,
}

pub fn expand(input: TokenStream) -> TokenStream {
    let (call, mut messages) = (Call::new(input), Messages::default());
    let mut answers = call.answers();
    let header = messages.note(header.parse2(call.body.clone()));
    let code = header.map(|header| {
        let is_on = configure(&mut header.attributes.clone(), &mut answers);
        let set = is_on.then(|| define(&call, &header, &mut answers, &mut messages));
        let (root, rest) = (&call.root, &header.rest);
        let others = (!rest.is_empty()).then(|| quote!(#root::__private::rules! { #root #rest }));
        quote!(#set #others)
    });
    if let Some(question) = &answers.open {
        return call.ask("rules", question);
    }
    let errors = messages.into_tokens(str::to_owned);
    quote!(#code #errors)
}

fn header(input: ParseStream<'_>) -> syn::Result<Header> {
    let (attributes, visibility) = (input.call(Attribute::parse_outer)?, input.parse()?);
    let error = input.error("expected a name and a block, as in `pub name { .. }`");
    match (input.parse(), input.parse(), input.parse()?) {
        (Ok(name), Ok(TokenTree::Group(body)), rest) if body.delimiter() == Delimiter::Brace => {
            Ok(Header { attributes, visibility, name, body, rest })
        }
        _ => Err(error),
    }
}

fn define(
    call: &Call,
    header: &Header,
    answers: &mut Answers,
    messages: &mut Messages,
) -> TokenStream {
    let Header { attributes, visibility, name, body, .. } = header;
    let (docs, others): (Vec<_>, Vec<_>) =
        attributes.iter().partition(|attribute| attribute.path().is_ident("doc"));
    // As a block without conditions, so that the set's attributes hold for all its items, and its
    // users ask the same questions as it has.
    let body = quote!(#(#others)* #body);
    Items::of_set(body.clone(), answers, messages);

    // An exported macro lies at the crate's root, where no other may have its name.
    let mut hasher = DefaultHasher::new();
    (messages.place(name.span()).file, position(name.span()), body.to_string()).hash(&mut hasher);
    let id = format_ident!("__lexlane_{}_{:x}", name, hasher.finish());
    let export = matches!(visibility, Visibility::Public(_)).then(|| quote!(#[macro_export]));
    let answer = call.answer(&id, &pin_crate(body));
    quote! {
        #[doc(hidden)]
        #[allow(unused_macros, non_local_definitions)]
        #export
        macro_rules! #id { #answer }
        #(#docs)*
        #[doc(inline)]
        #[allow(unused_imports, unreachable_pub, clippy::single_component_path_imports)]
        #visibility use #id as #name;
    }
}

/// Turns each `crate::` into `$crate::`, which means the set's crate wherever the set is used.
fn pin_crate(code: TokenStream) -> TokenStream {
    let (mut pinned, mut trees) = (Vec::new(), code.into_iter().peekable());
    let is = |tree: Option<&TokenTree>, sign| matches!(tree, Some(TokenTree::Punct(punct)) if punct.as_char() == sign);
    while let Some(mut tree) = trees.next() {
        match &tree {
            TokenTree::Group(old) => {
                let mut new = Group::new(old.delimiter(), pin_crate(old.stream()));
                new.set_span(old.span());
                tree = new.into();
            }
            TokenTree::Ident(name)
                if name == "crate" && is(trees.peek(), ':') && !is(pinned.last(), '$') =>
            {
                let mut dollar = Punct::new('$', Spacing::Alone);
                dollar.set_span(name.span());
                pinned.push(dollar.into());
            }
            _ => {}
        }
        pinned.push(tree);
    }
    pinned.into_iter().collect()
}
