//! Reads the patterns of a rule or a definition.

use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Ident, Lit, Result, Token, parenthesized, token};

use super::syntax::{Form, Pattern};

/// Reads alternatives. It stops at a `|` that conditions follow.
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
        if input.peek2(Token![<]) || input.parse::<Option<Token![|]>>()?.is_none() {
            return Ok(all);
        }
    }
}

fn form(input: ParseStream<'_>) -> Result<Form> {
    let expected = input
        .error(r#"expected a pattern: "text", 'c', r"regex", a definition's name, `_` or `eof`"#);
    if is_macro_call(input) {
        return Err(input.error(
            "a macro call cannot stand for a pattern or for rules, since `lexer!` sees it unexpanded\n\
             name a pattern with `let`, share rules with `rules!`, or call `lexer!` from your macro",
        ));
    }
    if input.peek(Token![<<]) {
        return Err(input.error("flex's `<<EOF>>` is written `eof`"));
    }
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

fn is_macro_call(input: ParseStream<'_>) -> bool {
    let ahead = input.fork();
    (input.peek2(Token![!]) || input.peek2(Token![::]) || input.peek(Token![::]))
        && ahead.call(syn::Path::parse_mod_style).is_ok()
        && ahead.peek(Token![!])
}
