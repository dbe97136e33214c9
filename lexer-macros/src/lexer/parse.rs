//! Reads a `lexer!` block. After a mistake it skips to the next item and goes on.

use lexer_compiler::text::nearest;
use lexer_compiler::warning::Allowed;
use proc_macro2::{Span, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream};
use syn::{
    Attribute, Error, Generics, Ident, Lit, Result, Token, Type, braced, parenthesized, token,
};

use super::options::is_ours;
use super::recover::{action, ends_in_block, forgotten_token, guard, skip_item};
use super::syntax::{Definition, Field, Form, Hook, Lexer, Pattern, Prefix, Rule, TokenType};
use crate::messages::Messages;

pub fn lexer(input: ParseStream<'_>, messages: &mut Messages) -> Result<Lexer> {
    let root = input.call(Ident::parse_any)?;
    let (mut attributes, visibility) = (input.call(Attribute::parse_outer)?, input.parse()?);
    let allowed = super::allow::take_allowed(&mut attributes);
    if input.parse::<Option<Token![struct]>>()?.is_none() {
        return Err(input.error("a lexer starts with its struct, as in `pub struct Name {}`"));
    }
    let (name, mut generics): (_, Generics) = (input.parse()?, input.parse()?);
    generics.where_clause = input.parse()?;
    let mut fields = Vec::new();
    if input.parse::<Option<Token![;]>>()?.is_none() {
        let content;
        braced!(content in input);
        fields.extend(content.parse_terminated(Field::parse, Token![,])?);
    }
    let lexer = Lexer {
        root,
        attributes,
        visibility,
        name,
        generics,
        fields,
        token: None,
        error: None,
        conditions: Vec::new(),
        definitions: Vec::new(),
        pre: None,
        mid: None,
        post: None,
        prefixes: Vec::new(),
        rules: Vec::new(),
    };
    let mut parser =
        Parser { lexer, messages, attributes: Vec::new(), allowed, prefixes: Vec::new() };
    parser.items(input);
    if parser.lexer.token.is_none() {
        parser.lexer.token = forgotten_token(&parser.lexer.rules, parser.messages);
    }
    Ok(parser.lexer)
}

impl Parse for Field {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let (attributes, visibility, name) =
            (input.call(Attribute::parse_outer)?, input.parse()?, input.parse()?);
        input.parse::<Token![:]>().map_err(|_| {
            input.error("expected `:` and a type; a field is `name: Type` or `name: Type = value`")
        })?;
        let ty = input.parse()?;
        let value = input.parse::<Option<Token![=]>>()?.map(|_| input.parse()).transpose()?;
        Ok(Self { attributes, visibility, name, ty, value })
    }
}

struct Parser<'a> {
    lexer: Lexer,
    messages: &'a mut Messages,
    /// Those of the blocks that are open.
    attributes: Vec<Attribute>,
    allowed: Allowed,
    prefixes: Vec<usize>,
}

impl Parser<'_> {
    fn items(&mut self, input: ParseStream<'_>) {
        while !input.is_empty() {
            let open = (self.attributes.len(), self.prefixes.len(), self.allowed);
            let attempt = input.fork();
            match self.item(&attempt) {
                Ok(()) => input.advance_to(&attempt),
                Err(error) => {
                    self.messages.push(error);
                    skip_item(input);
                }
            }
            self.attributes.truncate(open.0);
            self.prefixes.truncate(open.1);
            self.allowed = open.2;
        }
    }

    fn item(&mut self, input: ParseStream<'_>) -> Result<()> {
        let mut attributes = input.call(Attribute::parse_outer)?;
        if !attributes.is_empty() {
            self.allowed = self.allowed.and(super::allow::take_allowed(&mut attributes));
        }
        let word = input.cursor().ident().map(|(word, _)| word.to_string());
        let declaration = match word.as_deref() {
            Some("type") => Self::type_alias,
            Some("let") => Self::definition,
            Some("inclusive" | "exclusive") if input.peek2(Ident) => Self::conditions,
            Some("pre" | "mid" | "post")
                if input.peek2(token::Brace) || input.peek2(Token![->]) =>
            {
                Self::hook
            }
            Some("fn" | "pub" | "use" | "const" | "static" | "impl" | "enum" | "struct")
                if input.peek2(Ident::peek_any) && !input.peek2(Token![if]) =>
            {
                return Err(
                    input.error("Rust items go outside `lexer!`, and methods in an `impl` there")
                );
            }
            _ => {
                self.attributes.extend(attributes);
                return self.rule_or_block(input);
            }
        };
        for attribute in attributes {
            if is_ours(&attribute) {
                self.messages.push(Error::new_spanned(
                    attribute,
                    "options go on the struct; move this above it",
                ));
            } else if !attribute.path().is_ident("doc") && !attribute.path().is_ident("allow") {
                let text = "a declaration can have `#[allow(..)]`, but not this";
                self.messages.push(Error::new_spanned(attribute, text));
            }
        }
        declaration(self, input)
    }

    /// Takes the `;` that ends a declaration, whose last token is at `last`.
    fn semicolon(&mut self, input: ParseStream<'_>, last: Span) -> Result<()> {
        if input.parse::<Option<Token![;]>>()?.is_none() {
            self.messages.error(last, "expected `;` after this, to end the declaration");
            input.parse::<Option<Token![,]>>()?;
        }
        Ok(())
    }

    fn definition(&mut self, input: ParseStream<'_>) -> Result<()> {
        input.parse::<Token![let]>()?;
        let name = input.call(Ident::parse_any)?;
        let patterns = input.parse::<Token![=]>().and_then(|_| patterns(input));
        // Even a broken definition is known, so that its uses add no errors.
        let (known, allowed) = (patterns.clone().unwrap_or_default(), self.allowed);
        self.lexer.definitions.push(Definition { name, patterns: known, allowed });
        self.semicolon(input, patterns?.last().map_or_else(Span::call_site, |last| last.span))
    }

    fn conditions(&mut self, input: ParseStream<'_>) -> Result<()> {
        let is_exclusive = input.parse::<Ident>()? == "exclusive";
        let names = self.names(input)?;
        let last = names[names.len() - 1].span();
        let conditions = names.into_iter().map(|name| (name, is_exclusive, self.allowed));
        self.lexer.conditions.extend(conditions);
        self.semicolon(input, last)
    }

    fn names(&mut self, input: ParseStream<'_>) -> Result<Vec<Ident>> {
        let first = input.parse().map_err(|_| input.error("expected the name of a condition"));
        let mut names = vec![first?];
        loop {
            let has_comma = input.parse::<Option<Token![,]>>()?.is_some();
            let is_listed =
                input.peek2(Token![,]) || input.peek2(Token![;]) || input.peek2(Token![>]);
            if !input.peek(Ident) || !has_comma && !is_listed {
                return Ok(names);
            }
            if !has_comma {
                self.messages.push(input.error("expected `,` before this condition"));
            }
            names.push(input.parse()?);
        }
    }

    fn type_alias(&mut self, input: ParseStream<'_>) -> Result<()> {
        input.parse::<Token![type]>()?;
        let (ident, generics): (Ident, Generics) = (input.parse()?, input.parse()?);
        input.parse::<Token![=]>()?;
        let ty: Type = input.parse()?;
        let last = ty.to_token_stream().into_iter().last().map_or(ident.span(), |last| last.span());
        let lifetime = generics.lifetimes().next().map(|parameter| parameter.lifetime.clone());
        let name = nearest(&ident.to_string(), ["Token", "Error"]);
        let most_parameters = usize::from(name == Some("Token") && lifetime.is_some());
        let is_repeated = match name {
            Some("Token") if self.lexer.token.is_none() => {
                self.lexer.token.replace(TokenType { lifetime, ty }).is_some()
            }
            Some("Error") if self.lexer.error.is_none() => self.lexer.error.replace(ty).is_some(),
            _ => true,
        };
        match name {
            Some(name) if ident == name && is_repeated => {
                let text = format!("`type {name}` is declared twice; remove one");
                self.messages.error(ident.span(), text);
            }
            Some(name) if ident != name && !is_repeated => {
                let text = format!("a lexer has no type `{ident}`; did you mean `{name}`?");
                self.messages.error(ident.span(), text);
            }
            _ if is_repeated => {
                let text = "a lexer's types are `Token` and `Error`; declare others outside it";
                self.messages.error(ident.span(), text);
            }
            _ if generics.params.len() > most_parameters => {
                let text = "only `Token` takes a parameter, which is the input's lifetime; put others on the struct";
                self.messages.push(Error::new_spanned(generics, text));
            }
            _ => {}
        }
        self.semicolon(input, last)
    }

    fn hook(&mut self, input: ParseStream<'_>) -> Result<()> {
        let keyword: Ident = input.parse()?;
        let mut output: Option<Type> =
            input.parse::<Option<Token![->]>>()?.map(|_| input.parse()).transpose()?;
        if let Some(output) = output.take_if(|_| keyword == "pre") {
            self.messages.push(Error::new_spanned(output, "`pre` has no value; remove this type"));
        }
        if !input.peek(token::Brace) {
            return Err(input.error("expected a block"));
        }
        let body = input.parse::<TokenTree>()?.into_token_stream();
        input.parse::<Option<Token![,]>>()?;
        let slot = match keyword.to_string().as_str() {
            "pre" => &mut self.lexer.pre,
            "mid" => &mut self.lexer.mid,
            _ => &mut self.lexer.post,
        };
        if slot.is_some() {
            self.messages
                .error(keyword.span(), format!("there are two `{keyword}` blocks; join them"));
        }
        slot.get_or_insert(Hook { keyword, output, body });
        Ok(())
    }

    fn rule_or_block(&mut self, input: ParseStream<'_>) -> Result<()> {
        if input.parse::<Option<Token![<]>>()?.is_some() {
            let is_all = input.parse::<Option<Token![*]>>()?.is_some();
            let prefix = if is_all { Prefix::All } else { Prefix::Names(self.names(input)?) };
            input
                .parse::<Token![>]>()
                .map_err(|_| input.error("expected `>`, to end the conditions"))?;
            self.prefixes.push(self.lexer.prefixes.len());
            self.lexer.prefixes.push(prefix);
            if input.peek(token::Brace) {
                let content;
                braced!(content in input);
                self.items(&content);
                return input.parse::<Option<Token![,]>>().map(drop);
            }
        }
        let own = patterns(input)?;
        if input.peek(Token![..]) {
            return Err(input.error(r#"a range is not a pattern; write a class, as in `r"[a-z]"`"#));
        }
        let mut context = None;
        if input.parse::<Option<Token![/]>>()?.is_some() {
            let is_negated = input.parse::<Option<Token![!]>>()?.is_some();
            context = Some((patterns(input)?, is_negated));
        }
        let guard = input.parse::<Option<Token![if]>>()?.map(|_| guard(input)).transpose()?;
        let mut needs = None;
        if input.cursor().ident().is_some_and(|(word, _)| word == "needs") {
            input.parse::<Ident>()?;
            needs = Some(input.parse()?);
        }
        if input.parse::<Option<Token![=>]>>()?.is_none() {
            return Err(input.error("expected `=>` and an action; a rule is `<conditions> pattern / context if guard needs count => action,`"));
        }
        let (action, is_finished) = action(input)?;
        let (attributes, prefixes) = (self.attributes.clone(), self.prefixes.clone());
        let lacks_comma = !input.peek(Token![,]) && !input.is_empty() && is_finished;
        if input.peek(Token![;]) {
            self.messages.push(input.error("a rule ends with `,`, as an arm of a `match` does"));
            input.parse::<Token![;]>()?;
        } else if lacks_comma && !ends_in_block(&action) {
            let last = action.to_token_stream().into_iter().last();
            let span = last.map_or_else(|| input.span(), |last| last.span());
            self.messages.error(span, "expected `,` after this, to end the rule");
        }
        self.lexer.rules.push(Rule {
            attributes,
            allowed: self.allowed,
            prefixes,
            patterns: own,
            context,
            guard,
            needs,
            action,
        });
        input.parse::<Option<Token![,]>>().map(drop)
    }
}

pub fn patterns(input: ParseStream<'_>) -> Result<Vec<Pattern>> {
    let mut all = Vec::new();
    input.parse::<Option<Token![|]>>()?;
    loop {
        if input.peek(token::Paren) {
            let content;
            parenthesized!(content in input);
            all.extend(patterns(&content)?);
        } else {
            let text = input.cursor().token_tree().map(|(token, _)| token.to_string());
            all.push(Pattern {
                span: input.span(),
                text: text.unwrap_or_default(),
                form: form(input)?,
            });
        }
        if input.parse::<Option<Token![|]>>()?.is_none() {
            return Ok(all);
        }
    }
}

fn form(input: ParseStream<'_>) -> Result<Form> {
    let expected = input
        .error(r#"expected a pattern: "text", 'c', r"regex", a definition's name, `_` or `eof`"#);
    if let Some((word, _)) = input.cursor().ident() {
        input.call(Ident::parse_any)?;
        return Ok(if word == "_" { Form::Other } else { Form::Name(word.unraw().to_string()) });
    }
    Ok(match input.parse() {
        Ok(Lit::Str(text)) if text.token().to_string().starts_with('r') => {
            Form::Regex(text.value())
        }
        Ok(Lit::Str(text)) => Form::Literal(text.value().into_bytes()),
        Ok(Lit::ByteStr(bytes)) if bytes.token().to_string().starts_with("br") => {
            Form::Regex(lexer_compiler::pattern::spell(&bytes.value()))
        }
        Ok(Lit::ByteStr(bytes)) => Form::Literal(bytes.value()),
        Ok(Lit::Char(c)) => Form::Literal(c.value().to_string().into_bytes()),
        Ok(Lit::Byte(byte)) => Form::Literal(vec![byte.value()]),
        _ => return Err(expected),
    })
}
