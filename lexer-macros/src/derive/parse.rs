//! Reads the attributes of a token enum. A mistake costs only the item that it is in.

use lexer_compiler::pattern::Case;
use lexer_compiler::text::unknown;
use lexer_compiler::warning::{Allowed, Lint};
use proc_macro2::{Ident, Span};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Data, DeriveInput, Fields, Lit, LitBool, LitInt, Token, Type, Variant};
use syn::{parenthesized, token};

use super::callback::until_comma;
use super::syntax::{Form, InputLifetime, Rule, Settings, Target, Text, Then, Tokens};
use crate::conditions::{Declaration, Scope};
use crate::limits::max_states;
use crate::messages::Messages;
use crate::tools::Tools;

const SETTINGS: [&str; 21] = [
    "skip",
    "subpattern",
    "extras",
    "error",
    "utf8",
    "source",
    "type",
    "lifetime",
    "crate",
    "keep_extras",
    "lend",
    "inclusive",
    "exclusive",
    "max_states",
    "max_condition_depth",
    "max_token_len",
    "allow",
    "trace",
    "profile",
    "pictures",
    "export_dir",
];
const OPTIONS: [&str; 9] =
    ["callback", "priority", "ignore", "before", "not_before", "in", "then", "needs", "allow"];

pub fn tokens(item: DeriveInput, messages: &mut Messages) -> Option<Tokens> {
    let Data::Enum(data) = item.data else {
        messages.error(item.ident.span(), "`Lex` can be derived only for an enum of tokens");
        return None;
    };
    let (mut settings, mut rules) = (Settings::default(), Vec::new());
    for attribute in &item.attrs {
        if attribute.path().is_ident("lexlane") {
            arguments(attribute, messages, |input, messages| {
                list(input, messages, |input, messages| {
                    setting(input, &mut settings, &mut rules, messages)
                })
            });
        } else if attribute.path().is_ident("token") || attribute.path().is_ident("regex") {
            let text = "this goes on a variant; to drop matches, write `#[lexlane(skip \"..\")]`";
            messages.push(syn::Error::new_spanned(attribute, text));
        }
    }
    for variant in &data.variants {
        variant_rules(variant, &mut rules, messages);
    }
    let attributes = data.variants.iter().flat_map(|variant| &variant.attrs);
    let has_deprecated = attributes.chain(&item.attrs).any(|it| it.path().is_ident("deprecated"));
    let fields =
        data.variants.into_iter().flat_map(|own| own.fields).map(|field| field.ty).collect();
    for rule in &mut rules {
        rule.allowed = rule.allowed.and(settings.allowed);
        rule.is_watched = settings.tools.watches();
    }
    for condition in &mut settings.conditions {
        condition.allowed = settings.allowed;
    }
    Some(Tokens {
        fields,
        has_deprecated,
        visibility: item.vis,
        name: item.ident,
        generics: item.generics,
        settings,
        rules,
    })
}

fn arguments(
    attribute: &Attribute,
    messages: &mut Messages,
    read: impl FnOnce(ParseStream<'_>, &mut Messages) -> syn::Result<()>,
) {
    let result = attribute.parse_args_with(|input: ParseStream<'_>| read(input, messages));
    messages.note(result);
}

/// Reads items with commas between them.
fn list(
    input: ParseStream<'_>,
    messages: &mut Messages,
    mut item: impl FnMut(ParseStream<'_>, &mut Messages) -> syn::Result<()>,
) -> syn::Result<()> {
    while !input.is_empty() {
        let mut result = item(input, messages);
        if result.is_ok() && !input.is_empty() && !input.peek(Token![,]) {
            result = Err(input.error("expected `,`"));
        }
        messages.note(result);
        until_comma(input)?;
        input.parse::<Option<Token![,]>>()?;
    }
    Ok(())
}

/// Reads what is in parentheses. After a mistake, the rest is dropped without a second error.
fn inside<T>(
    input: ParseStream<'_>,
    read: impl FnOnce(ParseStream<'_>) -> syn::Result<T>,
) -> syn::Result<T> {
    let content;
    parenthesized!(content in input);
    let result = read(&content);
    let result = result.and_then(|value| {
        if content.is_empty() { Ok(value) } else { Err(content.error("expected `)`")) }
    });
    content.parse::<proc_macro2::TokenStream>()?;
    result
}

fn value<T: Parse>(input: ParseStream<'_>) -> syn::Result<T> {
    input.parse::<Token![=]>()?;
    input.parse()
}

fn names(input: ParseStream<'_>) -> syn::Result<Vec<Ident>> {
    Ok(input.parse_terminated(Ident::parse, Token![,])?.into_iter().collect())
}

fn allowed(input: ParseStream<'_>) -> syn::Result<Allowed> {
    names(input)?.iter().try_fold(Allowed::default(), |all, name| {
        Ok(all.and(
            Allowed::named(&name.to_string())
                .ok_or_else(|| no_such("warning", name, &Lint::NAMES))?,
        ))
    })
}

fn case(input: ParseStream<'_>) -> syn::Result<Case> {
    names(input)?.iter().try_fold(Case::Exact, |_, name| match name.to_string().as_str() {
        "case" => Ok(Case::Any),
        "ascii_case" => Ok(Case::AnyAscii),
        _ => Err(no_such("flag", name, &["case", "ascii_case"])),
    })
}

fn set<T>(slot: &mut Option<T>, value: T, name: &Ident) -> syn::Result<()> {
    if slot.is_some() {
        return Err(syn::Error::new(name.span(), format!("`{name}` is set twice; remove one")));
    }
    *slot = Some(value);
    Ok(())
}

fn no_such(what: &str, name: &Ident, known: &[&str]) -> syn::Error {
    let advice = format!("the {what}s are {}", known.join(", "));
    syn::Error::new(name.span(), unknown(what, &name.to_string(), known.iter().copied(), &advice))
}

fn setting(
    input: ParseStream<'_>,
    settings: &mut Settings,
    rules: &mut Vec<Rule>,
    messages: &mut Messages,
) -> syn::Result<()> {
    let name = input.call(Ident::parse_any)?;
    match name.to_string().as_str() {
        "skip" if input.peek(token::Paren) => rules.push(inside(input, |input| {
            rule(input, Form::Regex(input.parse()?), Target::Skip, messages)
        })?),
        "skip" => {
            input.parse::<Option<Token![=]>>()?;
            rules.push(Rule::new(Form::Regex(input.parse()?), Target::Skip));
        }
        "subpattern" => settings.subpatterns.push((input.call(Ident::parse_any)?, value(input)?)),
        "extras" => set(&mut settings.extras, value(input)?, &name)?,
        "error" if input.peek(token::Paren) => inside(input, |input| {
            set(&mut settings.error, input.parse()?, &name)?;
            input.parse::<Option<Token![,]>>()?;
            list(input, messages, |input, _| error_option(input, settings))
        })?,
        "error" => set(&mut settings.error, value(input)?, &name)?,
        "utf8" => set(&mut settings.is_text, value::<LitBool>(input)?.value, &name)?,
        "source" => set(&mut settings.is_text, is_text(&value(input)?)?, &name)?,
        "type" => settings.types.push((input.parse()?, value(input)?)),
        "lifetime" => set(&mut settings.lifetime, value(input)?, &name)?,
        "crate" => set(&mut settings.krate, value::<syn::Path>(input)?.into_token_stream(), &name)?,
        "keep_extras" => settings.keeps_extras = true,
        "lend" => settings.lends = true,
        "export_dir" => set(&mut settings.export_dir, value(input)?, &name)?,
        "allow" => settings.allowed = settings.allowed.and(inside(input, allowed)?),
        tool if Tools::NAMES.contains(&tool) => settings.tools.switch_on(&name)?,
        kind @ ("inclusive" | "exclusive") => {
            let (is_exclusive, allowed) = (kind == "exclusive", Allowed::default());
            let declared = inside(input, names)?.into_iter();
            settings.conditions.extend(declared.map(|name| Declaration {
                name,
                is_exclusive,
                allowed,
            }));
        }
        "max_states" => set(&mut settings.max_states, max_states(&value(input)?)?, &name)?,
        "max_condition_depth" | "max_token_len" => {
            settings.limits.retain(|(other, _)| *other != name);
            settings.limits.push((name, value(input)?));
        }
        _ => return Err(no_such("option", &name, &SETTINGS)),
    }
    Ok(())
}

/// Reads an item of `error(Type, ..)`.
fn error_option(input: ParseStream<'_>, settings: &mut Settings) -> syn::Result<()> {
    let Some(name) = option_name(input) else {
        let name = Ident::new("callback", input.span());
        return set(&mut settings.on_error, input.parse()?, &name);
    };
    input.call(Ident::parse_any)?;
    match name.to_string().as_str() {
        "callback" => set(&mut settings.on_error, value(input)?, &name),
        "needs" => set(&mut settings.error_needs, value(input)?, &name),
        _ => Err(no_such("option", &name, &["callback", "needs"])),
    }
}

fn is_text(source: &Type) -> syn::Result<bool> {
    match source.to_token_stream().to_string().as_str() {
        "str" => Ok(true),
        "[u8]" => Ok(false),
        _ => Err(syn::Error::new_spanned(source, "the source is `str` or `[u8]`")),
    }
}

fn variant_rules(variant: &Variant, rules: &mut Vec<Rule>, messages: &mut Messages) {
    let target = match &variant.fields {
        Fields::Unit => Target::Unit(variant.ident.clone()),
        Fields::Unnamed(fields) if fields.unnamed.len() == 1 => {
            Target::Field(variant.ident.clone())
        }
        _ => Target::Unfit,
    };
    let first = rules.len();
    for attribute in &variant.attrs {
        let name = attribute.path().get_ident().map(Ident::to_string);
        let form: fn(ParseStream<'_>) -> syn::Result<Form> = match name.as_deref() {
            Some("token") => |input| input.parse().map(Form::Token),
            Some("regex") => |input| input.parse().map(Form::Regex),
            Some("lexlane") => role,
            _ => continue,
        };
        arguments(attribute, messages, |input, messages| {
            rules.push(rule(input, form(input)?, target.clone(), messages)?);
            Ok(())
        });
    }
    if matches!(target, Target::Unfit) && rules.len() > first {
        let text = "a token has no fields, or one without a name; put these in a tuple or a struct";
        messages.push(syn::Error::new_spanned(&variant.fields, text));
    }
}

/// What `#[lexlane(..)]` on a variant starts with.
fn role(input: ParseStream<'_>) -> syn::Result<Form> {
    let name = input.call(Ident::parse_any)?;
    match name.to_string().as_str() {
        "eof" => Ok(Form::Eof(name.span())),
        "unmatched" => Ok(Form::Unmatched(name.span())),
        _ => Err(syn::Error::new(
            name.span(),
            "on a variant, `#[lexlane(..)]` starts with `eof` or `unmatched`",
        )),
    }
}

/// Reads the options that follow `form`.
fn rule(
    input: ParseStream<'_>,
    form: Form,
    target: Target,
    messages: &mut Messages,
) -> syn::Result<Rule> {
    let mut rule = Rule::new(form, target);
    if !input.is_empty() {
        input.parse::<Token![,]>()?;
    }
    list(input, messages, |input, _| option(input, &mut rule))?;
    Ok(rule)
}

/// The name of the option that comes next, unless that is a callback alone.
fn option_name(input: ParseStream<'_>) -> Option<Ident> {
    let (name, rest) = input.cursor().ident()?;
    let has_value = rest.punct().is_some_and(|(sign, _)| sign.as_char() == '=');
    let has_list = rest.group(proc_macro2::Delimiter::Parenthesis).is_some();
    (has_value || name == "in" || has_list && (name == "ignore" || name == "allow")).then_some(name)
}

fn option(input: ParseStream<'_>, rule: &mut Rule) -> syn::Result<()> {
    let Some(name) = option_name(input) else {
        let name = Ident::new("callback", input.span());
        if let Some(hint) = stray_change(input) {
            return Err(hint);
        }
        return set(&mut rule.callback, input.parse()?, &name);
    };
    input.call(Ident::parse_any)?;
    match name.to_string().as_str() {
        "callback" => set(&mut rule.callback, value(input)?, &name)?,
        "priority" => set(&mut rule.priority, value::<LitInt>(input)?.base10_parse()?, &name)?,
        "ignore" => rule.case = inside(input, case)?,
        "allow" => rule.allowed = rule.allowed.and(inside(input, allowed)?),
        "allow_greedy" => {
            if value::<LitBool>(input)?.value {
                rule.allowed = rule.allowed.with(Lint::GreedyDot);
            }
        }
        kind @ ("before" | "not_before") => {
            if rule.context.replace((value(input)?, kind == "not_before")).is_some() {
                return Err(syn::Error::new(name.span(), "a rule has one context; remove one"));
            }
        }
        "in" => rule.scope = inside(input, Scope::parse)?,
        "then" => set(&mut rule.then, value(input)?, &name)?,
        "needs" => set(&mut rule.needs, value(input)?, &name)?,
        _ => return Err(no_such("option", &name, &OPTIONS)),
    }
    Ok(())
}

/// `begin(C)` without its `then =` would be read as a callback.
fn stray_change(input: ParseStream<'_>) -> Option<syn::Error> {
    let (name, rest) = input.cursor().ident()?;
    rest.group(proc_macro2::Delimiter::Parenthesis)?;
    let text = format!("to change the condition, write `then = {name}(..)`");
    (name == "begin" || name == "switch").then(|| syn::Error::new(name.span(), text))
}

impl Parse for Text {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let span: Span = input.span();
        let token =
            input.cursor().literal().map(|(token, _)| token.to_string()).unwrap_or_default();
        let (bytes, is_unicode, span) = match input.parse() {
            Ok(Lit::Str(text)) => (text.value().into_bytes(), true, text.span()),
            Ok(Lit::Char(text)) => (text.value().to_string().into_bytes(), true, text.span()),
            Ok(Lit::ByteStr(text)) => (text.value(), false, text.span()),
            _ => return Err(syn::Error::new(span, "expected a string or a byte string")),
        };
        Ok(Self { bytes, is_unicode, token, span })
    }
}

impl Parse for InputLifetime {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        if input.peek(syn::Lifetime) {
            return input.parse().map(Self::Named);
        }
        let error = input.error("expected one of the enum's lifetimes, or `none`");
        input.parse::<Ident>().ok().filter(|name| name == "none").map(|_| Self::Apart).ok_or(error)
    }
}

impl Parse for Scope {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        if input.is_empty() {
            return Err(input.error("expected conditions, or `*` for all"));
        }
        match input.parse::<Option<Token![*]>>()? {
            Some(_) => Ok(Self::All),
            None => names(input).map(Self::Named),
        }
    }
}

impl Parse for Then {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let name = input.call(Ident::parse_any)?;
        let bare =
            |then| if input.peek(token::Paren) { inside(input, |_| Ok(then)) } else { Ok(then) };
        match name.to_string().as_str() {
            "begin" => inside(input, Ident::parse).map(Self::Begin),
            "switch" => inside(input, Ident::parse).map(Self::Switch),
            "end" => bare(Self::End),
            "reset" => bare(Self::Reset),
            _ => Err(no_such("change", &name, &["begin", "switch", "end", "reset"])),
        }
    }
}
