//! Reads the Rust code in a rule, and finds the way on after a mistake, so that it stays one error.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::parse::ParseStream;
use syn::parse::discouraged::Speculative;
use syn::{Attribute, Expr, Ident, Result, Token, token};

use super::patterns::patterns;
use crate::unfinished;

pub fn guard(input: ParseStream<'_>) -> Result<Expr> {
    let attempt = input.fork();
    let error = match attempt.parse() {
        Ok(guard) => {
            input.advance_to(&attempt);
            return Ok(guard);
        }
        Err(error) => error,
    };
    let mut tokens = TokenStream::new();
    while !input.is_empty() && !input.peek(Token![,]) && !input.peek(Token![=>]) {
        tokens.extend([input.parse::<TokenTree>()?]);
    }
    if tokens.is_empty() { Err(error) } else { Ok(unfinished::expression(tokens)) }
}

/// The action, and whether it parses.
pub fn action(input: ParseStream<'_>) -> Result<(Expr, bool)> {
    let attempt = input.fork();
    let error = match Expr::parse_with_earlier_boundary_rule(&attempt) {
        Ok(action) => {
            input.advance_to(&attempt);
            return Ok((action, true));
        }
        Err(error) => error,
    };
    let mut tokens = TokenStream::new();
    while !input.is_empty()
        && !input.peek(Token![,])
        && !input.peek(Token![=>])
        && !starts_rule(input)
    {
        let is_whole_block = tokens.is_empty() && input.peek(token::Brace);
        tokens.extend([input.parse::<TokenTree>()?]);
        if is_whole_block {
            break;
        }
    }
    if tokens.is_empty() {
        Err(input.error("expected an action; `()` is the one that does nothing"))
    } else if input.peek(Token![=>]) {
        Err(error)
    } else {
        Ok((unfinished::expression(tokens), false))
    }
}

/// Whether the next rule begins here. An action that is being typed has no comma yet.
fn starts_rule(input: ParseStream<'_>) -> bool {
    let head = |input: ParseStream<'_>| {
        input.call(Attribute::parse_outer)?;
        if input.parse::<Option<Token![<]>>()?.is_some() {
            while input.peek(Ident) || input.peek(Token![,]) || input.peek(Token![*]) {
                input.parse::<TokenTree>()?;
            }
            return input.parse::<Token![>]>().map(|_| true);
        }
        patterns(input)
            .map(|_| input.peek(Token![=>]) || input.peek(Token![if]) || input.peek(Token![/]))
    };
    head(&input.fork()).unwrap_or(false)
}

pub fn ends_in_block(action: &Expr) -> bool {
    matches!(
        action,
        Expr::Block(_)
            | Expr::If(_)
            | Expr::Match(_)
            | Expr::Loop(_)
            | Expr::While(_)
            | Expr::ForLoop(_)
            | Expr::Unsafe(_)
    ) || matches!(action, Expr::Group(group) if ends_in_block(&group.expr))
}

/// Passes a `;`, a block, or a `,` that is not in a list of conditions.
pub fn skip_item(input: ParseStream<'_>) {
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
