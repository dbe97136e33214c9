//! Tells the actions that only build a token from constants and the text.

use syn::{Expr, Ident, Path, Type};

use super::syntax::Lexer;
use crate::arms::names_variant;

/// Whether `body` has no effect, and is a token unless it names a constant of another type.
pub fn is_constructor(body: &Expr, lexer: &Lexer) -> bool {
    let is_wrapped = |path: &Path| {
        ["Ok", "Err", "Some", "None"]
            .iter()
            .any(|name| path.segments.last().is_some_and(|last| last.ident == name))
    };
    let is_token = match unwrapped(body) {
        Expr::Path(path) => !is_wrapped(&path.path),
        Expr::Call(call) => !matches!(&*call.func, Expr::Path(path) if is_wrapped(&path.path)),
        _ => true,
    };
    lexer.token.is_some() && is_token && is_pure(body, lexer)
}

fn unwrapped(body: &Expr) -> &Expr {
    if let Expr::Group(group) = body { unwrapped(&group.expr) } else { body }
}

fn is_pure(body: &Expr, lexer: &Lexer) -> bool {
    // By convention, a name with a capital is a variant, a struct or a constant.
    let is_constant = |path: &Path| {
        let is_condition = |name: &Ident| {
            name == "Initial" || lexer.conditions.iter().any(|condition| condition.name == *name)
        };
        path.segments
            .last()
            .is_some_and(|last| last.ident.to_string().starts_with(char::is_uppercase))
            && !path.get_ident().is_some_and(is_condition)
    };
    match body {
        Expr::Lit(_) => true,
        Expr::Path(path) => is_constant(&path.path),
        Expr::Group(group) => is_pure(&group.expr, lexer),
        Expr::Tuple(tuple) => tuple.elems.iter().all(|part| is_pure(part, lexer)),
        Expr::Call(call) => {
            matches!(&*call.func, Expr::Path(path) if is_constant(&path.path))
                && call.args.iter().all(|part| is_pure(part, lexer))
        }
        Expr::Struct(value) => {
            value.rest.is_none() && value.fields.iter().all(|field| is_pure(&field.expr, lexer))
        }
        _ => is_text(body) && lexer.token.as_ref().is_some_and(|token| token.lifetime.is_some()),
    }
}

/// Whether `code` is `lex.text()`.
pub fn is_text(code: &Expr) -> bool {
    matches!(code, Expr::MethodCall(call) if call.method == "text"
        && call.args.is_empty()
        && matches!(&*call.receiver, Expr::Path(path) if path.path.is_ident("lex")))
}

/// Whether `path` is surely a variant of `token`.
pub fn is_variant(path: &Path, token: &Type) -> bool {
    let Type::Path(token) = token else { return false };
    let owner = path.segments.iter().nth_back(1).map(|segment| &segment.ident);
    names_variant(path) && owner == token.path.segments.last().map(|segment| &segment.ident)
}

/// Whether the value of the constructor `body` is a token if it compiles at all.
pub fn is_surely_token(body: &Expr, lexer: &Lexer) -> bool {
    let is_variant = |code: &Expr| matches!((code, &lexer.token), (Expr::Path(path), Some(token)) if is_variant(&path.path, &token.ty));
    match unwrapped(body) {
        Expr::Call(call) => is_variant(&call.func),
        path @ Expr::Path(_) => is_variant(path),
        _ => true,
    }
}
