//! Decides whether a lexer has no state, so that its input can be split over threads.

use proc_macro2::TokenStream;
use quote::quote;

use super::action::Action;
use super::check::Checked;
use super::types::Types;

/// The methods of `lex` that leave nothing behind but the cursor.
const FORGETFUL: [&str; 18] = [
    "bump",
    "column",
    "column_utf16",
    "condition",
    "conditions",
    "emit",
    "emit_at",
    "error",
    "error_at",
    "input",
    "less",
    "line",
    "peek",
    "remainder",
    "source_name",
    "span",
    "text",
    "unput",
];

/// The `impl` of `Stateless`, if the lexer is.
pub fn stateless(types: &Types<'_>, checked: &Checked<'_>) -> Option<TokenStream> {
    let Types { lexer, private, .. } = types;
    let is_forgetful = |Action { usage, .. }: &Action<'_>| {
        usage.this.is_none()
            && !usage.escapes
            && usage.calls.iter().all(|call| FORGETFUL.contains(&call.method.as_str()))
    };
    let is_stateless = lexer.token.is_some()
        && lexer.pre.is_none()
        && lexer.post.is_none()
        && checked.conditions.len() == 1
        && checked.grammar.layout_conditions().is_empty()
        && !checked.options.tools.watches()
        && checked.actions.iter().all(is_forgetful);
    let (name, (parameters, arguments, bounds)) = (&lexer.name, lexer.generics.split_for_impl());
    is_stateless.then(|| {
        quote! {
            #private::with_rayon! {
                impl #parameters #private::Stateless for #name #arguments #bounds {}
            }
        }
    })
}
