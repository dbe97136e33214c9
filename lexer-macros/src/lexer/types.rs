//! The types that an expansion names again and again.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Lifetime, Type};

use super::syntax::Lexer;
use crate::walk::rename;

pub struct Types<'a> {
    pub lexer: &'a Lexer,
    /// The path of the runtime's hidden module.
    pub private: TokenStream,
    /// `str` or `[u8]`.
    pub text: TokenStream,
    pub condition: Ident,
    /// The input's lifetime.
    pub input: Lifetime,
    /// The same, to declare it, unless the struct has it already.
    pub own_input: Option<Lifetime>,
    /// Whether it can take input in pieces, which it cannot if its fields or errors keep the text.
    pub streams: bool,
    pub is_borrowing: bool,
    pub token: TokenStream,
    pub error: TokenStream,
    pub has_own_error: bool,
    /// What `?` converts to in an action.
    pub carrier: TokenStream,
    /// Whether actions may add text that is not the input's, which a run then holds itself.
    pub splices: bool,
}

impl<'a> Types<'a> {
    /// The types of `lexer`, whose actions `may_insert` text.
    pub fn new(lexer: &'a Lexer, may_insert: bool) -> Self {
        let root = &lexer.root;
        let private = quote!(#root::__private);
        let borrowed = lexer.token.as_ref().and_then(|token| token.lifetime.clone());
        let is_borrowing = borrowed.is_some();
        let input = borrowed.unwrap_or_else(|| Lifetime::new("'__input", Span::call_site()));
        let is_shared = lexer.generics.lifetimes().any(|parameter| parameter.lifetime == input);
        let own_error = lexer.error.as_ref().map(Type::to_token_stream);
        let has_borrowing_error = lexer.error.as_ref().is_some_and(|error| {
            renamed(error, &input, "'static").to_string() != error.to_token_stream().to_string()
        });
        Self {
            lexer,
            text: if lexer.options.grammar.is_text { quote!(str) } else { quote!([u8]) },
            condition: format_ident!("{}Condition", lexer.name),
            own_input: (!is_shared).then(|| input.clone()),
            streams: !is_shared && !has_borrowing_error,
            input,
            is_borrowing,
            token: lexer
                .token
                .as_ref()
                .map_or_else(|| quote!(#private::NoToken), |token| token.ty.to_token_stream()),
            error: own_error.clone().unwrap_or_else(|| quote!(#private::String)),
            has_own_error: own_error.is_some(),
            carrier: own_error.unwrap_or_else(|| quote!(#private::Displayed)),
            splices: !is_borrowing && may_insert,
            private,
        }
    }

    /// The token of an input that lives for `lifetime`.
    pub fn token_for(&self, lifetime: &str) -> TokenStream {
        let Some(token) = &self.lexer.token else { return self.token.clone() };
        renamed(&token.ty, &self.input, lifetime)
    }

    /// The type of the hidden field.
    pub fn parked(&self) -> TokenStream {
        let (Self { private, text, condition, error, .. }, kept) =
            (self, self.token_for("'static"));
        let lent = self.token_for("'__lent");
        quote!(#private::Parked<#text, #condition, #kept, #error, for<'__lent> fn(&'__lent ()) -> #lent>)
    }
}

/// `ty` with the lifetime `new` in place of `old`.
fn renamed(ty: &Type, old: &Lifetime, new: &str) -> TokenStream {
    let mut ty = ty.clone();
    rename(&mut ty, old, &Lifetime::new(new, Span::call_site()));
    ty.into_token_stream()
}
