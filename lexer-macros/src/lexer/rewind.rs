//! What lets a parser take peeked actions back: the fields that each may change are saved before it.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;

use super::action::Kind;
use super::api::switches;
use super::check::Checked;
use super::options::is_keep;
use super::types::Types;
use super::usage::Usage;
use crate::arms;

/// Items beside the `impl` of `Rules`, and those inside it.
pub fn rewind(types: &Types<'_>, checked: &Checked<'_>) -> (TokenStream, TokenStream) {
    let Types { lexer, private, .. } = types;
    let stacks = ["begin", "close", "conditions", "end", "reset"];
    let uses_stack =
        |usage: &Usage| usage.calls.iter().any(|call| stacks.contains(&call.method.as_str()));
    if checked.conditions.len() == 1
        && !checked.actions.iter().any(|action| uses_stack(&action.usage))
    {
        return (
            quote!(),
            quote!(
                type Saved = ();
                const REWINDS: bool = false;
            ),
        );
    }
    let post = lexer
        .post
        .as_ref()
        .filter(|_| lexer.token.is_some())
        .map(|post| Usage::of(post.body.clone()));
    let actions = checked.actions.iter().filter(|action| action.kind == Kind::Code);
    let rules = actions
        .filter_map(|action| Some((arms::pattern(&action.ids)?, &action.usage, action.steers())));
    let rules: Vec<_> =
        rules.chain(post.iter().map(|usage| (quote!(#private::POST), usage, false))).collect();

    let steering: Vec<_> = rules.iter().filter(|rule| rule.2).map(|rule| &rule.0).collect();
    let steers = if steering.is_empty() {
        quote!(false)
    } else {
        quote!(::core::matches!(__rule, #(#steering)|*))
    };
    let (name, generics) = (&lexer.name, &lexer.generics);
    let (parameters, arguments, bounds) = generics.split_for_impl();
    let [mut slots, mut empty, mut copies, mut saves, mut restores] =
        [(); 5].map(|()| TokenStream::new());
    for field in lexer.fields.iter().filter(|field| !field.attributes.iter().any(is_keep)) {
        let own = field.name.unraw();
        let (mut writers, mut appenders) = (Vec::new(), Vec::new());
        for (ids, usage, _) in rules.iter().filter(|rule| rule.1.may_use_field(&own)) {
            writers.push(ids);
            if !usage.may_rewrite_field(&own) {
                appenders.push(ids);
            }
        }
        if writers.is_empty() {
            continue;
        }
        let (cfg, ty, field) = (
            switches(field),
            spell_self(field.ty.to_token_stream(), &quote!(#name #arguments)),
            &field.name,
        );
        slots.extend(quote!(#cfg #field: #private::Backup<#ty>,));
        empty.extend(quote!(#cfg #field: #private::Backup::NONE,));
        copies.extend(quote!(#cfg #field: self.#field.duplicate(|__value| #private::Probe::of(__value).copy()),));
        let prefix = if appenders.is_empty() {
            quote!(::core::option::Option::None)
        } else {
            quote!(#private::Probe::of(&self.#field).prefix().filter(|_| ::core::matches!(__rule, #(#appenders)|*)))
        };
        saves.extend(quote!(#cfg if ::core::matches!(__rule, #(#writers)|*) {
            __saved.#field.save(&mut __effects, #prefix, || #private::Probe::of(&self.#field).copy());
        }));
        restores.extend(quote!(#cfg { __saved.#field.restore(&mut self.#field); }));
    }
    let marker = quote!(__lexer: ::core::marker::PhantomData);
    let beside = (!slots.is_empty()).then(|| quote! {
        #[allow(non_snake_case)]
        pub struct __Saved #generics #bounds { #slots #marker<fn() -> #name #arguments> }
        impl #parameters ::core::default::Default for __Saved #arguments #bounds {
            #[inline(always)]
            fn default() -> Self { Self { #empty #marker } }
        }
        impl #parameters ::core::clone::Clone for __Saved #arguments #bounds {
            #[inline]
            fn clone(&self) -> Self { #[allow(unused_imports)] use #private::Otherwise as _; Self { #copies #marker } }
        }
    });
    let saved = if beside.is_some() { quote!(__Saved #arguments) } else { quote!(()) };
    let inside = quote! {
        type Saved = #saved;
        #[inline(always)]
        #[allow(unused_mut)]
        fn save(&self, __rule: u16, __saved: &mut Self::Saved) -> #private::Effects {
            #[allow(unused_imports)] use #private::Otherwise as _;
            let mut __effects = #private::Effects { steers: #steers, ..#private::Effects::NONE };
            #saves
            __effects
        }
        #[inline]
        fn restore(&mut self, __saved: &mut Self::Saved) { #restores }
    };
    (beside.unwrap_or_default(), inside)
}

/// The type `ty`, with `own` in place of `Self`.
fn spell_self(ty: TokenStream, own: &TokenStream) -> TokenStream {
    let spell = |tree| match tree {
        TokenTree::Group(group) => {
            Group::new(group.delimiter(), spell_self(group.stream(), own)).into_token_stream()
        }
        TokenTree::Ident(name) if name == "Self" => own.clone(),
        other => other.into(),
    };
    ty.into_iter().map(spell).collect()
}
