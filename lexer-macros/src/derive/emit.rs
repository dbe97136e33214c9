//! Writes the expansion of `#[derive(Lex)]`: the tables, and the rules behind the trait.

use lexer_compiler::grammar::{Change, ConditionId, RuleId};
use lexer_compiler::picture::Graph;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::callback::located;
use super::check::{Action, Checked};
use super::generics::Head;
use super::syntax::{Form, Target, Then, Tokens};
use crate::messages::Messages;

/// What all parts of the expansion name.
pub struct Names<'a> {
    pub private: TokenStream,
    /// The parameter that holds the lexer.
    pub lexer: TokenStream,
    condition: TokenStream,
    conditions: &'a [Ident],
}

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

    let words = crate::emit::words(private, words);
    let condition_names = checked.grammar.conditions.iter().map(|condition| &condition.name);
    let limits = settings.limits.iter().map(|(limit, value)| quote!(#limit: #value));
    let (plain, others): (Vec<_>, Vec<_>) =
        checked.actions.iter().partition(|action| action.rule.is_plain() && action.id.is_some());
    let has_text = plain.iter().any(|action| matches!(action.rule.target, Target::Field(_)));
    let text = has_text.then(|| quote!(let __text = #private::cut(__source, __start, __end);));
    let (plain_count, plain) = (plain.len() as u16, plain_arms(&plain));
    let arms = others.iter().map(|action| names.arm(action));
    let unclosed = checked.unclosed.map(number).map(
        |id| quote!(#id if #lexer.conditions().nth(1).is_none() => ::core::option::Option::None,),
    );
    let on_error = settings.on_error.as_ref().map(|callback| {
        let value = callback.call(private, lexer);
        let value = quote_spanned!(callback.span=> ::core::convert::Into::into(#value));
        quote!(fn __error(#parameter) -> #error { #value })
    });
    let watch = settings.tools.watch(private, &checked.grammar, &checked.source);
    let tools = Some(settings.tools.functions(private, visibility, condition, graphs));
    let tools = tools
        .filter(|tools| !tools.is_empty())
        .map(|tools| quote!(impl #parameters #own_type #bounds { #tools }));
    let mut act = quote!(match __rule { #(#arms)* #unclosed _ => #private::refusal(#lexer) });
    let is_watched = watch.is_some().then(|| {
        quote!(
            const __IS_WATCHED: bool = true;
        )
    });
    let has_callbacks = settings.on_error.is_some()
        || others.iter().any(|action| action.rule.callback.is_some() && !action.rule.is_skip());
    let has_callbacks = has_callbacks.then(|| {
        quote!(
            const __HAS_CALLBACKS: bool = true;
        )
    });
    if watch.is_some() {
        act = quote!(__WATCH.observe_token(__rule, #lexer, |#lexer| #act));
    }
    quote! {
        #conditions

        const _: () = {
            #words
            #watch
            #tools
            static __GRAMMAR: #private::Grammar = #private::Grammar {
                tables: #private::Tables::new(&__WORDS),
                conditions: &[#(#condition_names),*],
                limits: #private::Limits { #(#limits,)* ..#private::Limits::DEFAULT },
            };

            #[automatically_derived]
            #[allow(unreachable_code, deprecated, clippy::let_and_return, clippy::let_unit_value, clippy::unit_arg)]
            impl #parameters #private::Lex<#input> for #own_type #bounds {
                type Extras = #extras;
                type Source = #source;
                type Error = #error;
                type Condition = #condition;
                const __PLAIN: u16 = #plain_count;
                #is_watched
                #has_callbacks

                #[inline(always)]
                fn __grammar() -> &'static #private::Grammar { &__GRAMMAR }

                // The optimizer sees that the `match` is a table only after it has decided what to inline.
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn __plain(__rule: u16, __source: &#input #source, __start: usize, __end: usize) -> Self {
                    #text
                    match __rule { #plain }
                }

                #[inline]
                fn __act(__rule: u16, #parameter) -> #private::Verdict<Self, #error> {
                    #act
                }

                #on_error
            }

            #streamable
        };
    }
}

fn number(id: RuleId) -> Literal {
    Literal::u16_unsuffixed(id.0)
}

/// The last arm takes all other numbers, so that the match needs no branch for them.
fn plain_arms(actions: &[&Action<'_>]) -> TokenStream {
    let mut arms = TokenStream::new();
    for (id, action) in (0..).map(RuleId).zip(actions) {
        let (id_is_last, id) = (id.index() + 1 == actions.len(), number(id));
        let token = token(&action.rule.target, &quote!(__text));
        arms.extend(if id_is_last { quote!(_ => #token,) } else { quote!(#id => #token,) });
    }
    if actions.is_empty() { quote!(_ => ::core::unreachable!()) } else { arms }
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
    fn condition(&self, id: ConditionId) -> TokenStream {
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

    fn arm(&self, action: &Action<'_>) -> TokenStream {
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
        let verdict = match (&rule.callback, &rule.target) {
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
                    Target::Unit(variant) => {
                        quote!(#private::unit_token(Self::#variant, #name, #lexer))
                    }
                    Target::Field(variant) => {
                        quote!(#private::field_token(Self::#variant, #name, #lexer))
                    }
                    Target::Unfit => quote!(::core::unreachable!()),
                };
                quote!(let #name = #value; #convert)
            }
        };
        let selector = self.selector(action);
        quote!(#selector => { #change #verdict })
    }
}
