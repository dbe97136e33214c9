//! Writes the expansion of `lexer!`: the struct, the tables, and the actions behind the runtime's
//! traits.

use lexer_compiler::picture::Graph;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{GenericParam, Generics, LifetimeParam};

use super::action::{Action, Tier};
use super::api;
use super::check::Checked;
use super::convert::convert;
use super::options::is_ours;
use super::syntax::{Field, Hook, Lexer};
use super::types::Types;
use super::usage::Usage;

pub fn lexer(lexer: &Lexer, checked: &Checked<'_>, words: &[u16], graphs: &[Graph]) -> TokenStream {
    let types = Types::new(lexer, checked);
    let Types { private, condition, .. } = &types;
    let Lexer { visibility, name, generics, .. } = lexer;
    let (parameters, arguments, bounds) = generics.split_for_impl();

    let attributes = lexer.attributes.iter().filter(|attribute| !is_ours(attribute));
    let attributes = attributes.map(|attribute| {
        api::without_default(attribute).unwrap_or_else(|| attribute.to_token_stream())
    });
    let fields = lexer.fields.iter().map(|Field { attributes, visibility, name, ty, .. }| quote!(#(#attributes)* #visibility #name: #ty));
    let parked = types.streams.then(|| types.parked()).into_iter();
    let conditions =
        crate::emit::conditions(private, visibility, name, condition, &checked.conditions);
    let words = crate::emit::words(private, words);
    let names = checked.grammar.conditions.iter().map(|condition| &condition.name);
    let limits = checked.options.limits.iter().map(|(limit, value)| quote!(#limit: #value));
    let methods = full_actions(checked)
        .map(|(method, action)| action.method(&method, &types, &checked.conditions));
    let hooks = [("pre", &lexer.pre), ("mid", &lexer.mid), ("post", &lexer.post)]
        .map(|(name, block)| hook(name, block.as_ref()));
    let (api, default) = (api::methods(&types), api::default(&types));
    let (lexicon, actions, lends) =
        (lexicon(&types, checked), actions(&types, checked), lends(&types));
    let stateless = super::stateless::stateless(&types, checked);
    let watch = checked.options.tools.watch(private, &checked.grammar, &checked.source);
    let tools = checked.options.tools.functions(private, visibility, &quote!(#condition), graphs);
    quote! {
        #(#attributes)*
        #visibility struct #name #generics #bounds { #(#fields,)* #(__run: #parked,)* }

        #conditions

        #[allow(private_interfaces, private_bounds)]
        const _: () = {
            #words
            #watch
            static __GRAMMAR: #private::Grammar = #private::Grammar {
                tables: #private::Tables::new(&__WORDS),
                conditions: &[#(#names),*],
                limits: #private::Limits { #(#limits,)* ..#private::Limits::DEFAULT },
            };

            impl #parameters #name #arguments #bounds { #api #tools #(#hooks)* #(#methods)* }
            #default
            #lexicon
            #actions
            #lends
            #stateless
        };
    }
}

fn full_actions<'a>(checked: &'a Checked<'_>) -> impl Iterator<Item = (Ident, &'a Action<'a>)> {
    let numbered =
        checked.actions.iter().enumerate().filter(|(_, action)| action.tier == Tier::Full);
    numbered.map(|(number, action)| (format_ident!("__action_{number}"), action))
}

fn plain_actions<'a>(checked: &'a Checked<'_>) -> impl Iterator<Item = &'a Action<'a>> {
    checked.actions.iter().filter(|action| action.tier == Tier::Plain)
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

/// The struct's generics, and the input's lifetime.
fn with_input(types: &Types<'_>) -> Generics {
    let mut generics = types.lexer.generics.clone();
    if let Some(input) = &types.own_input {
        generics.params.insert(0, GenericParam::Lifetime(LifetimeParam::new(input.clone())));
    }
    generics
}

fn emits(checked: &Checked<'_>) -> bool {
    checked.actions.iter().any(|action| action.usage.may_call("emit"))
}

fn lexicon(types: &Types<'_>, checked: &Checked<'_>) -> TokenStream {
    let Types { lexer, private, text, condition, input, own_input, token, .. } = types;
    let (name, (parameters, arguments, bounds)) = (&lexer.name, lexer.generics.split_for_impl());
    let mode = if types.is_borrowing { quote!(Borrowing) } else { quote!(Owning) };
    let plain: u16 = plain_actions(checked).map(|action| action.ids.len() as u16).sum();
    let plain_uses = |method| plain_actions(checked).any(|action| action.usage.may_call(method));
    let (plain_text, plain_place) =
        (plain_uses("text"), plain_uses("line") || plain_uses("column"));
    let (has_conditions, has_layout) =
        (checked.conditions.len() > 1, !checked.grammar.layout_conditions().is_empty());
    // A result lexer's methods call these themselves, for their values.
    let hooks = lexer.token.is_some().then(|| {
        quote! {
            #[inline(always)] fn mid(&mut self) { self.__mid(); }
            #[inline(always)] fn post(&mut self) { self.__post(); }
        }
    });

    let watch = checked.options.tools.watches().then(
        || quote!(fn watch_fault<__E>(error: &#private::Error<__E>) { __WATCH.fault(error) }),
    );

    let generics = with_input(types);
    let (all_parameters, all_arguments, _) = generics.split_for_impl();
    let wrapper = emits(checked).then(|| quote! {
        pub struct __Emitted #generics (#token, ::core::marker::PhantomData<fn(&#input ()) -> #name #arguments>) #bounds;
        impl #all_parameters #private::Wraps<#token> for __Emitted #all_arguments #bounds {
            fn wrap(token: #token) -> Self { Self(token, ::core::marker::PhantomData) }
        }
    });
    let emitted = if wrapper.is_some() {
        quote!(__Emitted #all_arguments)
    } else {
        quote!(#private::NoToken)
    };
    let any_input = own_input.as_ref().map_or_else(|| quote!('__any), ToTokens::to_token_stream);
    quote! {
        #wrapper
        impl #parameters #private::Lexicon for #name #arguments #bounds {
            type Text = #text;
            type Condition = #condition;
            type Mode = #private::#mode;
            type Emitted<#any_input> = #emitted;
            const PLAIN: u16 = #plain;
            const PLAIN_TEXT: bool = #plain_text;
            const PLAIN_PLACE: bool = #plain_place;
            const HAS_CONDITIONS: bool = #has_conditions;
            const HAS_LAYOUT: bool = #has_layout;
            #[inline(always)] fn grammar() -> &'static #private::Grammar { &__GRAMMAR }
            #[inline(always)] fn pre(&mut self) { self.__pre(); }
            #hooks
            #watch
        }
    }
}

fn actions(types: &Types<'_>, checked: &Checked<'_>) -> TokenStream {
    let Types { lexer, private, text, input, token, error, carrier, .. } = types;
    let (name, (_, arguments, bounds)) = (&lexer.name, lexer.generics.split_for_impl());
    let generics = with_input(types);
    let (parameters, ..) = generics.split_for_impl();

    // Variants share one conversion, which keeps a grammar of many key words quick to compile.
    let (mut variants, mut others) = (TokenStream::new(), TokenStream::new());
    for (arm, action) in plain_actions(checked).filter_map(|action| Some((action.arm()?, action))) {
        let body = &action.body;
        if lexer.token.as_ref().is_some_and(|token| action.is_variant(&token.ty)) {
            variants.extend(quote!(#arm => #body,));
        } else {
            let (lex, attributes) = (action.lex(), &action.attributes);
            let body = action.usage.unify(convert(body.clone(), types).into_token_stream());
            others.extend(quote!(#(#attributes)* #arm => return { let #lex = __lex; #body },));
        }
    }
    let calls = full_actions(checked).map(|(method, action)| {
        let arm = action.arm().unwrap_or_else(|| quote!(_ if false));
        if checked.options.tools.watches() {
            quote!(#arm => return __WATCH.observe(__lex, |__lex| ::core::convert::From::from(self.#method(__lex))),)
        } else {
            quote!(#arm => self.#method(__lex),)
        }
    });
    let unwrap = if emits(checked) { quote!(emitted.0) } else { quote!(match emitted {}) };
    quote! {
        impl #parameters #private::Actions<#input, #token, #error> for #name #arguments #bounds {
            // The optimizer sees that the `match` is a table only after it has decided what to inline.
            #[cfg_attr(not(debug_assertions), inline(always))]
            #[allow(unreachable_code)]
            fn plain(__rule: u16, __lex: &#private::Plain<#input, #text>) -> #private::Outcome<#token, #error> {
                let __ladder = #private::Value::<(), #token, #carrier, #error>::LADDER;
                #private::Outcome::Token(match __rule { #variants #others _ => return #private::Outcome::Nothing })
            }

            #[inline]
            #[allow(unreachable_code)]
            fn act(&mut self, __rule: u16, __lex: &mut #private::Context<'_, #input, Self>) -> #private::Outcome<#token, #error> {
                let __result: ::core::result::Result<#private::Outcome<#token, #error>, #carrier> =
                    match __rule { #(#calls)* _ => return #private::Outcome::Nothing };
                ::core::convert::From::from(__result)
            }

            #[inline]
            fn unwrap(emitted: Self::Emitted<#input>) -> #token { #unwrap }

            #[inline]
            fn copy_token(token: &#token) -> ::core::option::Option<#token> {
                use #private::NoClone as _;
                #private::Cloner(token).copy()
            }

            #[inline]
            fn copy_error(error: &#error) -> ::core::option::Option<#error> {
                use #private::NoClone as _;
                #private::Cloner(error).copy()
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
            type Errors = #private::AsTheyAre;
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
