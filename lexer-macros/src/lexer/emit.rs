//! Writes the expansion of `lexer!`: the struct, the tables, and the actions behind the runtime's
//! traits.

use lexer_compiler::grammar::{RuleId, Trigger};
use lexer_compiler::picture::Graph;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{GenericParam, Generics, LifetimeParam};

use super::action::Kind;
use super::api;
use super::check::Checked;
use super::construct;
use super::dispatch::{Dispatch, dispatch};
use super::options::is_ours;
use super::syntax::{Field, Hook, Lexer};
use super::types::Types;
use super::usage::Usage;

pub fn lexer(lexer: &Lexer, checked: &Checked<'_>, words: &[u16], graphs: &[Graph]) -> TokenStream {
    let inserts = |usage: &Usage| usage.may_call("push_text") || usage.may_call("include");
    let types = Types::new(lexer, checked.actions.iter().any(|action| inserts(&action.usage)));
    let Types { private, condition, .. } = &types;
    let Lexer { visibility, name, generics, .. } = lexer;
    let (parameters, arguments, bounds) = generics.split_for_impl();

    let attributes = lexer.attributes.iter().filter(|attribute| !is_ours(attribute));
    let attributes = attributes.map(|attribute| {
        api::without_default(attribute).unwrap_or_else(|| attribute.to_token_stream())
    });
    let fields = lexer.fields.iter().map(|Field { attributes, visibility, name, ty, .. }| {
        let attributes = attributes.iter().filter(|attribute| !is_ours(attribute));
        quote!(#(#attributes)* #visibility #name: #ty)
    });
    let parked = types.streams.then(|| types.parked()).into_iter();
    let conditions =
        crate::emit::conditions(private, visibility, name, condition, &checked.conditions);
    let grammar =
        crate::emit::grammar(private, &checked.grammar, words, &checked.options.limits, false);
    let Dispatch { methods, arms } = dispatch(&types, checked);
    let hooks = [("pre", &lexer.pre), ("mid", &lexer.mid), ("post", &lexer.post)]
        .map(|(name, block)| hook(name, block.as_ref()));
    let before = lexer.before.as_ref().map(|hook| before(hook, &types, &checked.conditions));
    let (api, default) = (api::methods(&types), api::default(&types));
    let (rules, actions, lends) =
        (rules(&types, checked), actions(&types, checked, &arms), lends(&types));
    let stateless = super::stateless::stateless(&types, checked);
    let watch = checked.options.tools.watch(private, &checked.grammar, &checked.source);
    let tools = checked.options.tools.functions(private, visibility, &quote!(#condition), graphs);
    quote! {
        #(#attributes)*
        #visibility struct #name #generics #bounds { #(#fields,)* #(__run: #parked,)* }

        #conditions

        #[allow(private_interfaces, private_bounds)]
        const _: () = {
            #grammar
            #watch
            impl #parameters #name #arguments #bounds { #api #tools #(#hooks)* #before #methods }
            #default
            #rules
            #actions
            #lends
            #stateless
        };
    }
}

/// The method `__pre`, `__mid` or `__post`. A `pre` that uses `lex` is an action instead.
fn hook(name: &str, hook: Option<&Hook>) -> TokenStream {
    let method = format_ident!("__{name}");
    let usage = hook.map(|hook| Usage::of(hook.body.clone())).unwrap_or_default();
    let this = Ident::new("self", usage.this.unwrap_or_else(Span::mixed_site));
    match hook.filter(|_| name != "pre" || usage.lex.is_none()) {
        Some(Hook { output, body, .. }) => {
            let (output, body) = (output.iter(), usage.unify(body.clone()));
            quote!(#[inline] fn #method(&mut #this) #(-> #output)* #body)
        }
        None => quote!(#[inline(always)] fn #method(&mut self) {}),
    }
}

/// The method `__before`, which each action of a pattern calls.
fn before(hook: &Hook, types: &Types<'_>, conditions: &[Ident]) -> TokenStream {
    let Types { private, input, own_input, condition, .. } = types;
    let usage = Usage::of(hook.body.clone());
    let [this, lex] = [("self", usage.this), ("lex", usage.lex)]
        .map(|(name, span)| Ident::new(name, span.unwrap_or_else(Span::mixed_site)));
    let named = conditions.iter().filter(|&name| usage.names.contains(name));
    let body = usage.unify(hook.body.clone());
    quote! {
        #[inline(always)]
        #[allow(non_upper_case_globals, unused_braces)]
        fn __before<#own_input>(&mut #this, #lex: &mut #private::Context<'_, #input, Self>) {
            #(#[allow(dead_code)] const #named: #condition = #condition::#named;)*
            #body
        }
    }
}

/// The struct's generics, and the input's lifetime.
fn with_input(types: &Types<'_>) -> Generics {
    let mut generics = types.lexer.generics.clone();
    if let Some(input) = &types.own_input {
        generics.params.insert(0, GenericParam::Lifetime(LifetimeParam::new(input.clone())));
    }
    generics
}

fn rules(types: &Types<'_>, checked: &Checked<'_>) -> TokenStream {
    let Types { lexer, private, text, condition, input, own_input, token, error, .. } = types;
    let (name, (parameters, arguments, bounds)) = (&lexer.name, lexer.generics.split_for_impl());
    let mode = if types.is_borrowing { quote!(Borrowing) } else { quote!(Owning) };
    let texts = if types.splices { quote!(Spliced) } else { quote!(InPlace) };
    let of_kind = |kind| checked.actions.iter().filter(move |action| action.kind == kind);
    let constructors: u16 = of_kind(Kind::Constructor).map(|action| action.ids.len() as u16).sum();
    let has_pattern =
        |id: &RuleId| matches!(checked.grammar.rules[id.index()].trigger, Trigger::Pattern(..));
    let has_others = of_kind(Kind::Code).any(|action| action.ids.iter().any(has_pattern));
    let may_call = |method| checked.actions.iter().any(|action| action.usage.may_call(method));
    let has_indentation = !checked.grammar.layout_conditions().is_empty();
    let (includes, lists_conditions) = (may_call("include"), may_call("conditions"));
    let looks_back = ["close", "emit_at", "error_at", "opener"].into_iter().any(may_call);
    let notes_openers = looks_back || checked.grammar.conditions.iter().any(|it| it.is_exclusive);
    let position =
        ["column", "column_utf16", "emit_at", "error_at", "line", "opener", "set_line", "span"];
    let position = position.into_iter().any(may_call);
    let (closes, any_span) = (may_call("close"), may_call("emit_at"));
    let rest = checked.actions.iter().any(|action| action.reads_without_bound());
    // A result lexer's methods call these themselves, for their values.
    let hooks = lexer.token.is_some().then(|| {
        quote! {
            #[inline(always)] fn mid(&mut self) { self.__mid(); }
            #[inline(always)] fn post(&mut self) { self.__post(); }
        }
    });
    let watch = checked.options.tools.watches().then(|| quote! {
        const IS_WATCHED: bool = true;
        fn watch() -> ::core::option::Option<&'static #private::Watch> { ::core::option::Option::Some(&__WATCH) }
    });
    let (saved, rewind) = super::rewind::rewind(types, checked);

    let generics = with_input(types);
    let (all_parameters, all_arguments, _) = generics.split_for_impl();
    let any_input = own_input.as_ref().map_or_else(|| quote!('__any), ToTokens::to_token_stream);
    quote! {
        #saved
        pub struct __Wrapped #generics (#private::Item<#token, #error>, ::core::marker::PhantomData<fn(&#input ()) -> #name #arguments>) #bounds;
        impl #all_parameters #private::Wraps<#token> for __Wrapped #all_arguments #bounds {
            #[inline]
            fn wrap(token: #token) -> Self { Self(::core::result::Result::Ok(token), ::core::marker::PhantomData) }
        }
        impl #parameters #private::Rules for #name #arguments #bounds {
            type Text = #text;
            type Condition = #condition;
            type Mode = #private::#mode;
            type Texts = #private::#texts;
            type Wrapped<#any_input> = __Wrapped #all_arguments;
            const CONSTRUCTORS: u16 = #constructors;
            const HAS_OTHERS: bool = #has_others;
            const HAS_INDENTATION: bool = #has_indentation;
            const INCLUDES: bool = #includes;
            const LISTS_CONDITIONS: bool = #lists_conditions;
            const NOTES_OPENERS: bool = #notes_openers;
            const LOOKS_BACK: bool = #looks_back;
            const ASKS: #private::Asks = #private::Asks { position: #position, rest: #rest, closes: #closes, any_span: #any_span };
            #[inline(always)] fn grammar<'__a>(&self) -> &'__a #private::Grammar where Self: '__a { &__GRAMMAR }
            #[inline(always)] fn pre(&mut self) { self.__pre(); }
            #hooks
            #watch
            #rewind
        }
    }
}

fn actions(types: &Types<'_>, checked: &Checked<'_>, arms: &TokenStream) -> TokenStream {
    let Types { lexer, private, input, token, error, carrier, .. } = types;
    let (name, (_, arguments, bounds)) = (&lexer.name, lexer.generics.split_for_impl());
    let generics = with_input(types);
    let (parameters, ..) = generics.split_for_impl();
    let constructors: Vec<_> =
        checked.actions.iter().filter(|action| action.kind == Kind::Constructor).collect();
    let construct = construct::function(&constructors, types);
    let item = quote!(#private::Item<#token, #error>);
    let spliced = types.splices.then(|| quote! {
        #[inline(always)]
        fn act_spliced(&mut self, __rule: u16, __scene: #private::Scene<'_, '_, #input, Self, #token, #error>, __slot: &mut #private::Slot<#item>) {
            #private::act_spliced::<Self, #token, #error>(self, __rule, __scene, __slot);
        }
    });
    quote! {
        impl #parameters #private::Actions<#input, #token, #error> for #name #arguments #bounds {
            #construct
            #spliced

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn act(&mut self, __rule: u16, mut __lex: #private::Context<'_, #input, Self>, __slot: &mut #private::Slot<#item>) {
                let __ladder = #private::Value::<(), #token, #carrier, #error>::LADDER;
                match __rule {
                    #arms
                    #private::UNMATCHED => __lex.__unmatched(__slot),
                    _ => {}
                }
            }

            #[inline]
            fn wrap(item: #item) -> Self::Wrapped<#input> { __Wrapped(item, ::core::marker::PhantomData) }

            #[inline]
            fn unwrap(item: Self::Wrapped<#input>) -> #item { item.0 }

            #[inline]
            fn copy_token(token: &#token) -> ::core::option::Option<#token> {
                #[allow(unused_imports)] use #private::Otherwise as _;
                #private::Probe::of(token).copy()
            }

            #[inline]
            fn copy_error(error: &#error) -> ::core::option::Option<#error> {
                #[allow(unused_imports)] use #private::Otherwise as _;
                #private::Probe::of(error).copy()
            }
        }
    }
}

fn lends(types: &Types<'_>) -> Option<TokenStream> {
    let Types { lexer, private, token, error, input, .. } = types;
    let parked = types.streams.then(|| types.parked())?;
    let (name, (parameters, arguments, bounds)) = (&lexer.name, lexer.generics.split_for_impl());
    let kept = types.token_for("'static");
    let pre_waits = lexer.pre.as_ref().is_some_and(|pre| Usage::of(pre.body.clone()).sees_input());
    let item =
        |lifetime| quote!(::core::result::Result<Self::Token<#lifetime>, #private::Error<#error>>);
    let (short, long) = (item(quote!('__short)), item(quote!('__long)));
    Some(quote! {
        impl #parameters #private::Lends<#kept, #error> for #name #arguments #bounds {
            type Token<#input> = #token;
            type Reported = #error;
            #[inline]
            fn report(error: #private::Error<#error>, _: &[u8]) -> #private::Error<#error> { error }
            const PRE_WAITS: bool = #pre_waits;
            #[inline]
            fn parked(&mut self) -> &mut #parked { &mut self.__run }
            #[inline(always)]
            fn shorten<'__short, '__long: '__short>(token: Self::Token<'__long>) -> Self::Token<'__short> { token }
            #[inline(always)]
            fn shorten_ref<'__short, '__long: '__short>(item: &'__short #long) -> &'__short #short { item }
        }
    })
}
