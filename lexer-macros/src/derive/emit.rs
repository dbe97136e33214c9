//! Writes the expansion of `#[derive(Lex)]`: the tables, and the rules behind the trait.

use lexer_compiler::grammar::Change;
use lexer_compiler::picture::Graph;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::callback::{Callback, located};
use super::check::{Action, Checked};
use super::generics::Head;
use super::names::{Names, number};
use super::syntax::{Form, Settings, Target, Then, Tokens};
use crate::arms;
use crate::messages::Messages;

pub fn tokens(
    tokens: &Tokens,
    checked: &Checked<'_>,
    words: &[u16],
    graphs: &[Graph],
    messages: &mut Messages,
) -> TokenStream {
    let Tokens { visibility, name, settings, .. } = tokens;
    let krate = settings.krate.clone().unwrap_or_else(|| quote!(::lexlane));
    let private = quote!(#krate::__private);
    let (mut condition, mut conditions) = (quote!(#private::OnlyInitial), None);
    if !settings.conditions.is_empty() {
        let own = format_ident!("{name}Condition");
        conditions =
            Some(crate::emit::conditions(&private, visibility, name, &own, &checked.conditions));
        condition = quote!(#own);
    }
    let lexer = quote_spanned!(Span::mixed_site()=> __lexer);
    let names = Names { private, lexer, condition, conditions: &checked.conditions };
    let Names { private, lexer, condition, .. } = &names;

    let mut head = Head::new(tokens, messages);
    let (extras, error) =
        (head.spell(settings.extras.as_ref()), head.spell(settings.error.as_ref()));
    let streamable = super::streams::streamable(tokens, checked, &mut head, &names);
    let Head { generics, own_type, input, .. } = &head;
    let (parameters, _, bounds) = generics.split_for_impl();
    let source = if checked.grammar.options.is_text { quote!(str) } else { quote!([u8]) };
    let parameter = quote!(#lexer: &mut #private::Lexer<#input, Self>);

    let grammar = crate::emit::grammar(private, &checked.grammar, words, &settings.limits, true);
    let (constructors, others): (Vec<_>, Vec<_>) = checked
        .actions
        .iter()
        .partition(|action| action.rule.is_constructor() && action.id.is_some());
    let has_text = constructors.iter().any(|action| matches!(action.rule.target, Target::Field(_)));
    let text =
        has_text.then(|| quote!(let __text = #private::Source::__cut(__source, __start..__end);));
    let values = constructors
        .iter()
        .map(|action| (action.id.as_slice(), token(&action.rule.target, &quote!(__text))));
    let (constructor_count, construct) =
        (constructors.len() as u16, arms::choice(&quote!(__rule), values));
    let has_pattern =
        |action: &&Action<'_>| matches!(action.rule.form, Form::Token(_) | Form::Regex(_));
    let has_others = others.iter().any(|action| has_pattern(action) && !action.rule.is_skip());
    let shapes = others.chunk_by(|a, b| a.shape.is_some() && a.shape == b.shape);
    let arms = shapes.map(|members| names.arms(members));
    let (effects, rewrites) = names.effects(&others, settings);
    let on_error = settings.on_error.as_ref().map_or_else(
        || {
            let span =
                settings.error.as_ref().map_or_else(Span::call_site, syn::spanned::Spanned::span);
            located(quote!(#private::default_error()), span)
        },
        |callback| {
            let value = callback.call(private, lexer);
            quote_spanned!(callback.span=> ::core::convert::Into::into(#value))
        },
    );
    let watch = settings.tools.watch(private, &checked.grammar, &checked.source);
    let tools = Some(settings.tools.functions(private, visibility, condition, graphs));
    let tools = tools
        .filter(|tools| !tools.is_empty())
        .map(|tools| quote!(impl #parameters #own_type #bounds { #tools }));
    let act = quote!(match __rule { #(#arms)* _ => #private::refusal(#lexer) });
    let is_watched = watch.is_some().then(|| {
        quote!(
            const __IS_WATCHED: bool = true;
            fn __watch() -> ::core::option::Option<&'static #private::Watch> { ::core::option::Option::Some(&__WATCH) }
        )
    });
    let has_callbacks = settings.on_error.is_some()
        || others.iter().any(|action| action.rule.callback.is_some() && !action.rule.is_skip());
    let has_callbacks = has_callbacks.then(|| {
        quote!(
            const __HAS_CALLBACKS: bool = true;
        )
    });
    let callbacks = others.iter().filter_map(|action| action.rule.callback.as_ref());
    let has_needs =
        settings.error_needs.is_some() || others.iter().any(|action| action.rule.needs.is_some());
    let looks_around = (has_needs
        || callbacks.chain(&settings.on_error).any(Callback::may_look_around))
    .then(|| {
        quote!(
            const __LOOKS_AROUND: bool = true;
        )
    });
    let on_other = if head.has_only_input() { head.type_for("'__other") } else { quote!(Self) };
    // Only where it is needed, since a crate may forbid the lint.
    let allow_deprecated = tokens.has_deprecated.then(|| quote!(#[allow(deprecated)]));
    quote! {
        #conditions

        #allow_deprecated
        const _: () = {
            #grammar
            #watch
            #tools

            #[automatically_derived]
            #[allow(unreachable_code, clippy::let_and_return, clippy::let_unit_value, clippy::unit_arg)]
            impl #parameters #private::Lex<#input> for #own_type #bounds {
                type Extras = #extras;
                type Source = #source;
                type Error = #error;
                type Condition = #condition;
                type __On<'__other> = #on_other;
                const __CONSTRUCTORS: u16 = #constructor_count;
                const __HAS_OTHERS: bool = #has_others;
                #is_watched
                #has_callbacks
                #looks_around

                #[inline(always)]
                fn __grammar() -> &'static #private::Grammar { &__GRAMMAR }

                // The optimizer sees that the `match` is a table only after it has decided what to inline.
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn __construct(__rule: u16, __source: &#input #source, __start: usize, __end: usize) -> Self {
                    #text
                    #construct
                }

                #[cfg_attr(not(debug_assertions), inline(always))]
                fn __act(__rule: u16, #parameter) -> #private::Verdict<Self, #error> {
                    #act
                }

                #[inline]
                fn __error(#parameter) -> #error { #on_error }

                #[inline(always)]
                fn __effects(__rule: u16) -> #private::Effects { #effects }

                #[inline(always)]
                fn __prefix_of_extras(__rule: u16, __extras: &#extras) -> ::core::option::Option<#private::Prefix<#extras>> {
                    #[allow(unused_imports)] use #private::Otherwise as _;
                    let __rewrites = #rewrites;
                    #private::Probe::of(__extras).prefix().filter(|_| !__rewrites)
                }

                #[inline]
                fn __copy_extras(__extras: &#extras) -> ::core::option::Option<#extras> {
                    #[allow(unused_imports)] use #private::Otherwise as _;
                    #private::Probe::of(__extras).copy()
                }

                #[inline]
                fn __is_default(__error: &#error) -> bool {
                    #[allow(unused_imports)] use #private::Otherwise as _;
                    #private::Probe::of(__error).is_default()
                }
            }

            #streamable
        };
    }
}

/// The token of a rule that has no callback.
fn token(target: &Target, text: &TokenStream) -> TokenStream {
    match target {
        Target::Unit(variant) => quote!(Self::#variant),
        Target::Field(variant) => {
            let text = located(text.clone(), variant.span());
            quote!(Self::#variant(#text))
        }
        Target::Skip | Target::Unfit => quote!(::core::unreachable!()),
    }
}

impl Names<'_> {
    /// The body of `Lex::__effects`, and the test for the rules that may do more with the extras than
    /// to append. Any rule but a constructor may end in the error's callback.
    fn effects(&self, actions: &[&Action<'_>], settings: &Settings) -> (TokenStream, TokenStream) {
        let private = &self.private;
        let rules_that = |test: fn(&Callback) -> bool, counts_then: bool| {
            let does = |action: &&&Action<'_>| {
                counts_then && action.rule.then.is_some()
                    || action.rule.callback.as_ref().is_some_and(test)
            };
            // `unmatched` has no id of its own.
            let id = |action: &&Action<'_>| {
                action.id.map_or(quote!(#private::UNMATCHED), |id| number(id).into_token_stream())
            };
            let ids: Vec<_> = actions.iter().filter(does).map(id).collect();
            let by_error = settings.on_error.as_ref().is_some_and(test);
            if by_error || ids.is_empty() {
                quote!(#by_error)
            } else {
                quote!(::core::matches!(__rule, #(#ids)|*))
            }
        };
        let steers = rules_that(Callback::may_move, true);
        let writes = if settings.keeps_extras {
            quote!(false)
        } else {
            rules_that(Callback::may_use_extras, false)
        };
        let effects =
            quote!(#private::Effects { steers: #steers, writes: #writes, is_lost: false });
        (effects, rules_that(Callback::may_rewrite_extras, false))
    }

    /// The arms of `members`, which have one shape: just one, if they can share a callback.
    fn arms(&self, members: &[&Action<'_>]) -> TokenStream {
        let rule = quote!(__rule);
        let callbacks = members
            .iter()
            .map(|action| Some((action.rule.callback.as_ref()?, action.id.as_slice())));
        let callbacks = callbacks.collect::<Option<Vec<_>>>().filter(|all| all.len() > 1);
        let Some(shared) =
            callbacks.and_then(|callbacks| Callback::share(&self.private, &callbacks, &rule))
        else {
            let own = |action: &&Action<'_>| {
                let unit = token(&action.rule.target, &quote!());
                self.arm(action, action.rule.callback.as_ref(), &self.selector(action), &unit)
            };
            return members.iter().map(own).collect();
        };
        let ids: Vec<_> = members.iter().filter_map(|action| action.id).collect();
        let units = members
            .iter()
            .map(|action| (action.id.as_slice(), token(&action.rule.target, &quote!())));
        self.arm(
            members[0],
            Some(&shared),
            &arms::pattern(&ids).unwrap_or_default(),
            &arms::table(&self.private, &rule, units),
        )
    }

    /// The arm `selector` of `action`, with this `callback`. `unit` is its token, if that has no field.
    fn arm(
        &self,
        action: &Action<'_>,
        callback: Option<&Callback>,
        selector: &TokenStream,
        unit: &TokenStream,
    ) -> TokenStream {
        let (Self { private, lexer, .. }, rule) = (self, action.rule);
        let refuse = quote!({ return #private::refusal(#lexer); });
        let change = match (&rule.then, action.change) {
            (Some(Then::Reset), _) => quote!(#lexer.reset();),
            (_, Change::None) => quote!(),
            (_, Change::End) => quote!(if !#lexer.end() #refuse),
            (_, Change::Begin(id)) => {
                let condition = self.condition(id);
                quote!(if !#lexer.begin(#condition) #refuse)
            }
            (_, Change::Switch(id)) => {
                let condition = self.condition(id);
                quote!(#lexer.switch(#condition);)
            }
        };
        let verdict = match (callback, &rule.target) {
            (None, Target::Skip) => quote!(::core::option::Option::None),
            (None, target) => {
                let token = token(target, &quote!(#lexer.slice()));
                quote!(::core::option::Option::Some(::core::result::Result::Ok(#token)))
            }
            (Some(callback), target) => {
                let value = callback.call(private, lexer);
                let span = callback.span.resolved_at(Span::mixed_site());
                let name = Ident::new("__value", span);
                let convert = match target {
                    _ if callback.is_half_typed() => quote!(::core::unreachable!()),
                    Target::Skip => quote!(#private::no_token(#name, #lexer)),
                    Target::Unit(_) => {
                        quote!(#[allow(unused_imports)] use #private::Otherwise as _; let #name = #private::Probe::of(#name).typed(); #private::unit_token(#unit, #name, #lexer))
                    }
                    Target::Field(variant) => {
                        quote!(#[allow(unused_imports)] use #private::Otherwise as _; let #name = #private::Probe::for_field(Self::#variant, #name).settled(); #private::field_token(Self::#variant, #name, #lexer))
                    }
                    Target::Unfit => quote!(::core::unreachable!()),
                };
                quote!(let #name = #value; #convert)
            }
        };
        quote!(#selector => { #change #verdict })
    }
}
