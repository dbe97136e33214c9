//! Reads a `lexer!` block. After a mistake it skips to the next item and goes on.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream};
use syn::{
    Attribute, Error, Expr, Generics, Ident, Lit, Result, Token, braced, parenthesized, token,
};

use super::syntax::{Field, Form, Hook, Lexer, Pattern, Prefix, Rule, TokenType};
use crate::messages::Messages;

pub fn lexer(input: ParseStream<'_>, messages: &mut Messages) -> Result<Lexer> {
    let root = input.call(Ident::parse_any)?;
    let (attributes, visibility) = (input.call(Attribute::parse_outer)?, input.parse()?);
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
    let mut parser = Parser { lexer, messages, attributes: Vec::new(), prefixes: Vec::new() };
    parser.items(input);
    Ok(parser.lexer)
}

impl Parse for Field {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let (attributes, visibility, name) =
            (input.call(Attribute::parse_outer)?, input.parse()?, input.parse()?);
        input.parse::<Token![:]>()?;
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
    prefixes: Vec<usize>,
}

impl Parser<'_> {
    fn items(&mut self, input: ParseStream<'_>) {
        while !input.is_empty() {
            let open = (self.attributes.len(), self.prefixes.len());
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
        }
    }

    fn item(&mut self, input: ParseStream<'_>) -> Result<()> {
        self.attributes.extend(input.call(Attribute::parse_outer)?);
        let word = input.cursor().ident().map(|(word, _)| word.to_string());
        match word.as_deref() {
            Some("type") => self.type_alias(input),
            Some("let") => {
                input.parse::<Token![let]>()?;
                let name = input.call(Ident::parse_any)?;
                input.parse::<Token![=]>()?;
                // Even a broken definition is known, so that its uses add no errors.
                let patterns = patterns(input);
                self.lexer.definitions.push((name, patterns.clone().unwrap_or_default()));
                patterns.and_then(|_| input.parse::<Token![;]>()).map(drop)
            }
            Some(kind @ ("inclusive" | "exclusive")) if input.peek2(Ident) => {
                input.parse::<Ident>()?;
                self.lexer
                    .conditions
                    .extend(names(input)?.into_iter().map(|name| (name, kind == "exclusive")));
                input.parse::<Token![;]>().map(drop)
            }
            Some("pre" | "mid" | "post")
                if input.peek2(token::Brace) || input.peek2(Token![->]) =>
            {
                self.hook(input)
            }
            _ => self.rule_or_block(input),
        }
    }

    fn type_alias(&mut self, input: ParseStream<'_>) -> Result<()> {
        input.parse::<Token![type]>()?;
        let (name, generics): (Ident, Generics) = (input.parse()?, input.parse()?);
        input.parse::<Token![=]>()?;
        let ty = input.parse()?;
        let lifetime = generics.lifetimes().next().map(|parameter| parameter.lifetime.clone());
        let most_parameters = usize::from(name == "Token" && lifetime.is_some());
        let is_repeated = match name.to_string().as_str() {
            "Token" => self.lexer.token.replace(TokenType { lifetime, ty }).is_some(),
            "Error" => self.lexer.error.replace(ty).is_some(),
            _ => {
                return Err(Error::new(
                    name.span(),
                    "a lexer's types are `Token` and `Error`; declare others outside it",
                ));
            }
        };
        if is_repeated {
            return Err(Error::new(
                name.span(),
                format!("`type {name}` is declared twice; remove one"),
            ));
        }
        if generics.params.len() > most_parameters {
            let text = "only `Token` takes a parameter, which is the input's lifetime; put others on the struct";
            return Err(Error::new_spanned(generics, text));
        }
        input.parse::<Token![;]>().map(drop)
    }

    fn hook(&mut self, input: ParseStream<'_>) -> Result<()> {
        let keyword: Ident = input.parse()?;
        let output = input.parse::<Option<Token![->]>>()?.map(|_| input.parse()).transpose()?;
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
            let prefix = if is_all { Prefix::All } else { Prefix::Names(names(input)?) };
            input.parse::<Token![>]>()?;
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
        let mut context = None;
        if input.parse::<Option<Token![/]>>()?.is_some() {
            let is_negated = input.parse::<Option<Token![!]>>()?.is_some();
            context = Some((patterns(input)?, is_negated));
        }
        let guard = input.parse::<Option<Token![if]>>()?.map(|_| input.parse()).transpose()?;
        let mut needs = None;
        if input.cursor().ident().is_some_and(|(word, _)| word == "needs") {
            input.parse::<Ident>()?;
            needs = Some(input.parse()?);
        }
        if input.parse::<Option<Token![=>]>>()?.is_none() {
            return Err(input.error("expected `=>` and an action; a rule is `<conditions> pattern / context if guard needs count => action,`"));
        }
        let action = action(input)?;
        let (attributes, prefixes) = (self.attributes.clone(), self.prefixes.clone());
        let needs_comma = !ends_in_block(&action) && !input.is_empty();
        self.lexer.rules.push(Rule {
            attributes,
            prefixes,
            patterns: own,
            context,
            guard,
            needs,
            action,
        });
        if input.parse::<Option<Token![,]>>()?.is_none() && needs_comma {
            self.messages.push(input.error("expected `,` after the action before this"));
        }
        Ok(())
    }
}

fn names(input: ParseStream<'_>) -> Result<Vec<Ident>> {
    let mut names = vec![input.parse()?];
    while input.parse::<Option<Token![,]>>()?.is_some() && input.peek(Ident) {
        names.push(input.parse()?);
    }
    Ok(names)
}

fn patterns(input: ParseStream<'_>) -> Result<Vec<Pattern>> {
    let mut all = Vec::new();
    input.parse::<Option<Token![|]>>()?;
    loop {
        if input.peek(token::Paren) {
            let content;
            parenthesized!(content in input);
            all.extend(patterns(&content)?);
        } else {
            all.push(Pattern { span: input.span(), form: form(input)? });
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
            Form::Regex(crate::pattern::spell(&bytes.value()))
        }
        Ok(Lit::ByteStr(bytes)) => Form::Literal(bytes.value()),
        Ok(Lit::Char(c)) => Form::Literal(c.value().to_string().into_bytes()),
        Ok(Lit::Byte(byte)) => Form::Literal(vec![byte.value()]),
        _ => return Err(expected),
    })
}

fn action(input: ParseStream<'_>) -> Result<Expr> {
    let attempt = input.fork();
    let error = match Expr::parse_with_earlier_boundary_rule(&attempt) {
        Ok(action) => {
            input.advance_to(&attempt);
            return Ok(action);
        }
        Err(error) => error,
    };
    let mut tokens = TokenStream::new();
    while !input.is_empty() && !input.peek(Token![,]) && !input.peek(Token![=>]) {
        let is_whole_block = tokens.is_empty() && input.peek(token::Brace);
        tokens.extend([input.parse::<TokenTree>()?]);
        if is_whole_block {
            break;
        }
    }
    if tokens.is_empty() || input.peek(Token![=>]) {
        Err(error)
    } else {
        Ok(Expr::Verbatim(tokens))
    }
}

fn ends_in_block(action: &Expr) -> bool {
    matches!(
        action,
        Expr::Block(_)
            | Expr::If(_)
            | Expr::Match(_)
            | Expr::Loop(_)
            | Expr::While(_)
            | Expr::ForLoop(_)
            | Expr::Unsafe(_)
            | Expr::Verbatim(_)
    ) || matches!(action, Expr::Group(group) if ends_in_block(&group.expr))
}

/// Passes a `;`, a block, or a `,` that is not in a list of conditions.
fn skip_item(input: ParseStream<'_>) {
    let mut is_list = input.peek(Token![<])
        || input.peek(Ident) && input.peek2(Ident)
        || input.peek(Token![type]);
    while let Ok(tree) = input.parse::<TokenTree>() {
        match tree {
            TokenTree::Punct(punct)
                if punct.as_char() == ';' || punct.as_char() == ',' && !is_list =>
            {
                break;
            }
            TokenTree::Punct(punct) if punct.as_char() == '>' => is_list = false,
            TokenTree::Group(group)
                if group.delimiter() == Delimiter::Brace
                    && !input.peek(Token![,])
                    && !input.peek(Token![else]) =>
            {
                break;
            }
            _ => {}
        }
    }
}
