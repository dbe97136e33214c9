//! Finds mistakes in a parsed lexer that the compiler would pass over or explain badly, and mends
//! each so that it stays one error.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Block, Error, Expr, ExprPath, Generics, Lifetime, Stmt, Type};

use super::syntax::{Hook, Lexer, Rule, TokenType};
use crate::messages::Messages;
use crate::walk::{Node, Walk};

pub fn mend(lexer: &mut Lexer, messages: &mut Messages) {
    if lexer.token.is_none() {
        lexer.token = forgotten_token(&lexer.rules, messages);
    }
    for Hook { keyword, output, .. } in [&mut lexer.pre, &mut lexer.before].into_iter().flatten() {
        if let Some(output) = output.take() {
            messages.push(Error::new_spanned(
                output,
                format!("`{keyword}` has no value; remove this type"),
            ));
        }
    }
    let mut names = Vec::new();
    if let Some(token) = &lexer.token {
        names_in(token.ty.to_token_stream(), &mut names);
    }
    // Functions have lifetimes of their own, and a closure can be one.
    let has_function =
        names.iter().any(|name| ["fn", "for", "Fn", "FnMut", "FnOnce"].contains(&name.as_str()));
    if let Some(token) = lexer.token.as_mut().filter(|_| !has_function) {
        forgotten_lifetime(token, &lexer.generics, messages);
    }
    for Rule { action, .. } in &mut lexer.rules {
        if let Expr::Closure(closure) = action
            && !has_function
        {
            let text = "an action is an expression, not a closure; it can use `lex` and `self`, so remove `|..|`";
            messages.error(closure.inputs_begin.span, text);
            *action = Expr::Verbatim(quote!(::core::unreachable!()));
        }
        dropped_tokens(action, &names, messages);
    }
}

fn names_in(code: TokenStream, names: &mut Vec<String>) {
    for tree in code {
        match tree {
            TokenTree::Ident(name) => names.push(name.to_string()),
            TokenTree::Group(group) => names_in(group.stream(), names),
            _ => {}
        }
    }
}

/// `type Token = T<'s>;`, where nothing declares `'s`, and `type Token = &str;`.
fn forgotten_lifetime(token: &mut TokenType, generics: &Generics, messages: &mut Messages) {
    if token.lifetime.is_some() {
        return;
    }
    let mut found: Option<Lifetime> = None;
    Walk(&mut |node| {
        match node {
            Node::Type(Type::Reference(reference)) if reference.lifetime.is_none() => {
                reference.lifetime = Some(Lifetime::new("'_", reference.and_token.span));
            }
            Node::Lifetime(own)
                if own.ident != "static"
                    && generics.lifetimes().all(|known| known.lifetime != *own) =>
            {
                let named =
                    if own.ident == "_" { Lifetime::new("'s", own.span()) } else { own.clone() };
                *own = found.get_or_insert(named).clone();
            }
            _ => {}
        }
        true
    })
    .ty(&mut token.ty);
    if let Some(lifetime) = found {
        let text = format!(
            "tokens that borrow from the input must declare its lifetime; start with `type Token<{lifetime}> =`, and use `{lifetime}` here"
        );
        messages.error(lifetime.span(), text);
        token.lifetime = Some(lifetime);
    }
}

/// `{ Token::Int(..); }`. `types` are the names in the token's type.
fn dropped_tokens(value: &Expr, types: &[String], messages: &mut Messages) {
    let mut of_block = |block: &Block| match block.stmts.last() {
        Some(Stmt::Expr(last, None)) => dropped_tokens(last, types, messages),
        Some(Stmt::Expr(last, Some(semicolon))) if is_token(last, types) => {
            messages.error(
                semicolon.span,
                "this `;` drops the token before it, so the rule gives none; remove it",
            );
        }
        _ => {}
    };
    match value {
        Expr::Block(block) => of_block(&block.block),
        Expr::If(choice) => {
            of_block(&choice.then_branch);
            if let Some((_, other)) = &choice.else_branch {
                dropped_tokens(other, types, messages);
            }
        }
        Expr::Match(choice) => {
            choice.arms.iter().for_each(|arm| dropped_tokens(&arm.body, types, messages))
        }
        Expr::Group(group) => dropped_tokens(&group.expr, types, messages),
        _ => {}
    }
}

/// Whether `value` only builds a value of one of the `types`, perhaps in `Ok` or `Some`.
fn is_token(value: &Expr, types: &[String]) -> bool {
    let path = match value {
        Expr::Path(path) => &path.path,
        Expr::Struct(value) => &value.path,
        Expr::Call(call) => match &*call.func {
            Expr::Path(path) if path.path.is_ident("Ok") || path.path.is_ident("Some") => {
                return call.args.first().is_some_and(|inner| is_token(inner, types));
            }
            Expr::Path(path) => &path.path,
            _ => return false,
        },
        _ => return false,
    };
    let names: Vec<_> =
        path.segments.iter().rev().take(2).map(|segment| segment.ident.to_string()).collect();
    let is_type = |name: &String| name.starts_with(char::is_uppercase) && types.contains(name);
    names[0].starts_with(char::is_uppercase) && names.iter().any(is_type)
}

/// The type of the variants that actions give. Without it, each action would be an error.
fn forgotten_token(rules: &[Rule], messages: &mut Messages) -> Option<TokenType> {
    let variant = |rule: &Rule| {
        let callee = if let Expr::Call(call) = &rule.action { &call.func } else { &rule.action };
        let Expr::Path(ExprPath { path, qself: None, .. }) = callee else { return None };
        let names: Vec<_> = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        let is_camel = |name: &String| {
            name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
        };
        let [.., owner, last] = names.as_slice() else { return None };
        (is_camel(owner)
            && is_camel(last)
            && !["Option", "Result", "Self"].contains(&owner.as_str()))
        .then(|| path.clone())
    };
    // A call may be that of an oddly named function, but a bare path is surely not `()`.
    let mut bare = rules.iter().filter(|rule| matches!(rule.action, Expr::Path(_)));
    let first = bare.find_map(variant)?;
    let owner = first.segments.iter().take(first.segments.len() - 1);
    let takes_text = |rule: &Rule| {
        matches!(&rule.action, Expr::Call(call) if call.args.iter().any(
            |argument| matches!(argument, Expr::MethodCall(call) if call.method == "text")))
    };
    let borrows = rules.iter().any(|rule| takes_text(rule) && variant(rule).is_some());
    let lifetime = borrows.then(|| Lifetime::new("'s", Span::call_site()));
    let arguments = lifetime.as_ref().map(|lifetime| quote!(<#lifetime>));
    let ty = quote!(#(#owner)::* #arguments);
    let [name, shown] =
        [&quote!(Token #arguments), &ty].map(|code| code.to_string().replace(' ', ""));
    let text = format!(
        "this is a token, but the lexer has none; declare `type {name} = {shown};` after the struct"
    );
    messages.push(Error::new_spanned(&first, text));
    Some(TokenType { lifetime, ty: syn::parse2(ty).ok()? })
}
