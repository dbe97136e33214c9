//! The names that all parts of the expansion use.

use lexer_compiler::grammar::{ConditionId, RuleId};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::check::Action;
use super::syntax::Form;

pub struct Names<'a> {
    pub private: TokenStream,
    /// The parameter that holds the lexer.
    pub lexer: TokenStream,
    pub condition: TokenStream,
    pub conditions: &'a [Ident],
}

impl Names<'_> {
    pub fn condition(&self, id: ConditionId) -> TokenStream {
        let (condition, variant) = (&self.condition, &self.conditions[id.index()]);
        quote!(#condition::#variant)
    }

    /// The pattern for the rule of `action`.
    pub fn selector(&self, action: &Action<'_>) -> TokenStream {
        let Self { private, lexer, .. } = self;
        match (action.id.map(number), &action.rule.form) {
            (Some(id), _) => quote!(#id),
            (None, Form::Unmatched(_)) if !action.conditions.is_empty() => {
                let conditions = action.conditions.iter().map(|&id| self.condition(id));
                quote!(#private::UNMATCHED if [#(#conditions),*].contains(&#lexer.condition()))
            }
            _ => quote!(_ if false),
        }
    }
}

pub fn number(id: RuleId) -> Literal {
    Literal::u16_unsuffixed(id.0)
}
