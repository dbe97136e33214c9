//! The one function that all constructors share, which the optimizer turns into a table.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::Expr;

use super::action::Action;
use super::constructor::{is_surely_token, is_text};
use super::types::Types;
use crate::arms;
use crate::walk::{Node, Walk};

/// `Actions::construct`, for these `actions`.
pub fn function(actions: &[&Action<'_>], types: &Types<'_>) -> TokenStream {
    let Types { lexer, private, text, input, token, .. } = types;
    let cut = Ident::new("__cut", Span::mixed_site());
    let value = |action: &Action<'_>| {
        let mut body = action.body.clone();
        if action.usage.lex.is_some() {
            Walk(&mut |node| match node {
                Node::Expr(code) if is_text(code) => {
                    let located = Ident::new(
                        "__cut",
                        cut.span().located_at(syn::spanned::Spanned::span(code)),
                    );
                    *code = Expr::Verbatim(located.into_token_stream());
                    false
                }
                _ => true,
            })
            .expr(&mut body);
        }
        if is_surely_token(&action.body, lexer) {
            body.into_token_stream()
        } else {
            quote!(#private::Probe::<_, #token>(#body, ::core::marker::PhantomData).same()?)
        }
    };
    let choice =
        arms::choice(&quote!(__rule), actions.iter().map(|action| (&*action.ids, value(action))));
    // With the text at hand in all arms, no arm has a branch.
    let uses_text = actions.iter().any(|action| action.usage.lex.is_some());
    let cut =
        uses_text.then(|| quote!(let #cut = #private::Operations::part(__text, __start..__end);));
    quote! {
        // The optimizer sees that the `match` is a table only after it has decided what to inline.
        #[cfg_attr(not(debug_assertions), inline(always))]
        #[allow(unreachable_code, clippy::diverging_sub_expression)]
        fn construct(&self, __rule: u16, __text: &#input #text, __start: usize, __end: usize) -> ::core::option::Option<#token> {
            #[allow(unused_imports)] use #private::Otherwise as _;
            #cut
            let __token: #token = #choice;
            ::core::option::Option::Some(__token)
        }
    }
}
