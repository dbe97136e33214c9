//! The `match` that runs a rule's action, and the methods that it calls.

use lexer_compiler::grammar::{Change, RuleId};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::action::{Action, Kind};
use super::check::Checked;
use super::constructor::{is_surely_token, is_variant};
use super::types::Types;
use crate::arms::{self, Shared};

#[derive(Default)]
pub struct Dispatch {
    /// The methods of the lexer that hold its actions.
    pub methods: TokenStream,
    /// The arms, on `__rule`, `__lex`, `__slot` and `__ladder`.
    pub arms: TokenStream,
}

pub fn dispatch(types: &Types<'_>, checked: &Checked<'_>) -> Dispatch {
    let has_arm = |action: &&Action<'_>| match action.kind {
        Kind::Skip => false,
        Kind::Constructor => !is_surely_token(&action.body, types.lexer) || action.ids.is_empty(),
        Kind::Code => true,
    };
    let actions: Vec<_> = checked.actions.iter().filter(has_arm).collect();
    let mut dispatch = Dispatch::default();
    for (number, members) in
        actions.chunk_by(|a, b| a.shape.is_some() && a.shape == b.shape).enumerate()
    {
        let name = format_ident!("__action_{number}");
        dispatch.methods.extend(match members {
            [action] => action.method(&name, &action.body, quote!(), types, &checked.conditions),
            _ => shared_methods(&name, members, types, &checked.conditions),
        });
        let ids: Vec<RuleId> = members.iter().flat_map(|action| action.ids.clone()).collect();
        let pattern = arms::pattern(&ids).unwrap_or_else(|| quote!(_ if false));
        let predicts =
            ids.iter().any(|id| checked.grammar.rules[id.index()].change != Change::None);
        dispatch.arms.extend(quote! {
            #pattern => {
                let __lex = &mut __lex.__fork();
                let __result = self.#name(__rule, __lex, __slot);
                __lex.__finish(__ladder.settle(__result, __slot), __slot, #predicts);
            }
        });
    }
    dispatch
}

/// The method `name` for all `members`. Where they differ in paths, each has a method of its own too,
/// which runs if its path has another type than the first's. The optimizer drops the way not taken.
fn shared_methods(
    name: &Ident,
    members: &[&Action<'_>],
    types: &Types<'_>,
    conditions: &[Ident],
) -> TokenStream {
    let (private, rule) = (&types.private, quote!(__rule));
    let bodies: Vec<_> = members.iter().map(|action| (&action.body, &*action.ids)).collect();
    let is_token =
        |path: &_| types.lexer.token.as_ref().is_some_and(|token| is_variant(path, &token.ty));
    let Shared { code, paths } = arms::share(private, &bodies, &rule, &is_token);
    let (mut methods, mut opening) = (TokenStream::new(), TokenStream::new());
    if !paths.is_empty() {
        let (this, lex) = (members[0].this(), members[0].lex());
        let own = members.iter().enumerate().skip(1).map(|(index, action)| {
            let name = format_ident!("{name}_{index}");
            methods.extend(action.method(&name, &action.body, quote!(), types, conditions));
            (&*action.ids, quote!(#this.#name(#rule, #lex, __slot)))
        });
        let own = arms::choice(&rule, own);
        let values = paths.iter().map(|(_, column)| {
            let first = &column[0];
            let values =
                column.iter().map(|path| quote!(#private::Probe::beside(&#first, #path).same()));
            arms::table(private, &rule, bodies.iter().map(|body| body.1).zip(values))
        });
        let names = paths.iter().map(|(name, _)| name);
        opening = quote! {
            #[allow(unused_imports)] use #private::Otherwise as _;
            let (#(::core::option::Option::Some(#names),)*) = (#(#values,)*) else { return #own };
        };
    }
    methods.extend(members[0].method(name, &code, opening, types, conditions));
    methods
}
