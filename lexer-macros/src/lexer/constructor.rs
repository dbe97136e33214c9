//! The actions that only build a token from constants and the text. They share one function, which
//! the optimizer turns into a table.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Expr, Path, Type};

use super::action::Action;
use super::syntax::Lexer;
use super::types::Types;
use crate::arms;
use crate::walk::{Node, Walk};

/// Whether `body` has no effect, and is a token unless it names a constant of another type.
pub fn is_constructor(body: &Expr, lexer: &Lexer) -> bool {
    let is_wrapped = |path: &Path| {
        ["Ok", "Err", "Some", "None"]
            .iter()
            .any(|name| path.segments.last().is_some_and(|last| last.ident == name))
    };
    let is_token = match unwrapped(body) {
        Expr::Path(path) => !is_wrapped(&path.path),
        Expr::Call(call) => !matches!(&*call.func, Expr::Path(path) if is_wrapped(&path.path)),
        _ => true,
    };
    lexer.token.is_some() && is_token && is_pure(body, lexer)
}

fn unwrapped(body: &Expr) -> &Expr {
    if let Expr::Group(group) = body { unwrapped(&group.expr) } else { body }
}

fn is_pure(body: &Expr, lexer: &Lexer) -> bool {
    // By convention, a name with a capital is a variant, a struct or a constant.
    let is_constant = |path: &Path| {
        let is_condition = |name: &Ident| {
            name == "Initial" || lexer.conditions.iter().any(|condition| condition.name == *name)
        };
        path.segments
            .last()
            .is_some_and(|last| last.ident.to_string().starts_with(char::is_uppercase))
            && !path.get_ident().is_some_and(is_condition)
    };
    match body {
        Expr::Lit(_) => true,
        Expr::Path(path) => is_constant(&path.path),
        Expr::Group(group) => is_pure(&group.expr, lexer),
        Expr::Tuple(tuple) => tuple.elems.iter().all(|part| is_pure(part, lexer)),
        Expr::Call(call) => {
            matches!(&*call.func, Expr::Path(path) if is_constant(&path.path))
                && call.args.iter().all(|part| is_pure(part, lexer))
        }
        Expr::Struct(value) => {
            value.rest.is_none() && value.fields.iter().all(|field| is_pure(&field.expr, lexer))
        }
        _ => is_text(body) && lexer.token.as_ref().is_some_and(|token| token.lifetime.is_some()),
    }
}

fn is_text(code: &Expr) -> bool {
    matches!(code, Expr::MethodCall(call) if call.method == "text"
        && call.args.is_empty()
        && matches!(&*call.receiver, Expr::Path(path) if path.path.is_ident("lex")))
}

/// Whether `path` is surely a variant of `token`. A name in capitals may be a constant of any type.
pub fn is_variant(path: &Path, token: &Type) -> bool {
    let Type::Path(token) = token else { return false };
    let mut segments = path.segments.iter().rev().map(|segment| &segment.ident);
    let name = segments.next().map(Ident::to_string).unwrap_or_default();
    let is_constant =
        name.chars().filter(|c| c.is_uppercase()).count() > 1 && !name.contains(char::is_lowercase);
    !is_constant && segments.next() == token.path.segments.last().map(|segment| &segment.ident)
}

/// Whether the value of the constructor `body` is a token if it compiles at all.
pub fn is_surely_token(body: &Expr, lexer: &Lexer) -> bool {
    let is_variant = |code: &Expr| matches!((code, &lexer.token), (Expr::Path(path), Some(token)) if is_variant(&path.path, &token.ty));
    match unwrapped(body) {
        Expr::Call(call) => is_variant(&call.func),
        path @ Expr::Path(_) => is_variant(path),
        _ => true,
    }
}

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
