//! Rewrites an action so that its value is an `Outcome`. Each branch and each `return` converts on
//! its own, through the runtime's `Value` ladder, which the method has as `__ladder`, into its `__slot`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Block, Expr, ExprBlock, ExprMacro, Stmt, parse_quote, token};

use super::types::Types;
use crate::arms::has_attribute;
use crate::walk::{Node, Walk};

pub fn convert(mut body: Expr, types: &Types<'_>) -> Expr {
    rewrite_exits(&mut body, types.has_own_error);
    wrap(&mut body);
    body
}

/// Converts the value of each way through `expr`.
fn wrap(expr: &mut Expr) {
    match expr {
        Expr::If(choice) => {
            let nothing = || (token::Else::default(), parse_quote!({}));
            wrap_block(&mut choice.then_branch);
            wrap(&mut choice.else_branch.get_or_insert_with(nothing).1);
        }
        Expr::Match(choice) => {
            for arm in &mut choice.arms {
                wrap(&mut arm.body);
                arm.comma.get_or_insert_default();
            }
        }
        Expr::Block(block) if block.label.is_none() => wrap_block(&mut block.block),
        Expr::Group(group) => wrap(&mut group.expr),
        Expr::Return(_) => {}
        // The other side of a bare `Ok` or `Err` has no type, so neither goes through the ladder.
        Expr::Call(call) if call.args.len() == 1 && is_named(&call.func, "Ok") => {
            *expr = call.args[0].clone();
            wrap(expr);
        }
        Expr::Call(call) if call.args.len() == 1 && is_named(&call.func, "Err") => {
            *expr = Expr::Verbatim(failure(&call.args[0]))
        }
        _ => *expr = Expr::Verbatim(value(expr)),
    }
}

fn wrap_block(block: &mut Block) {
    // Under `cfg`, only the compiler knows which statement gives the value.
    if block.stmts.last().is_some_and(|last| {
        has_attribute(last) && last.to_token_stream().to_string().contains("cfg")
    }) {
        let whole = Expr::Block(ExprBlock { attrs: Vec::new(), label: None, block: block.clone() });
        block.stmts = vec![Stmt::Expr(Expr::Verbatim(value(&whole)), None)];
        return;
    }
    let mut tail = match block.stmts.pop() {
        Some(Stmt::Expr(tail, None)) => tail,
        Some(Stmt::Macro(call)) if call.semi_token.is_none() => {
            Expr::Macro(ExprMacro { attrs: call.attrs, mac: call.mac })
        }
        last => {
            block.stmts.extend(last);
            Expr::Verbatim(quote!(()))
        }
    };
    wrap(&mut tail);
    block.stmts.push(Stmt::Expr(tail, None));
}

fn is_named(function: &Expr, name: &str) -> bool {
    matches!(function, Expr::Path(path) if path.path.is_ident(name))
}

/// Errors about this code point at `expr`, but lints know that it is not the user's.
fn at(expr: &Expr) -> Span {
    Span::call_site().located_at(expr.span())
}

fn value(expr: &Expr) -> TokenStream {
    let value = Ident::new("__value", at(expr));
    quote_spanned!(at(expr)=> { let #value = #expr; __ladder.of(&#value).convert(#value, __slot) })
}

fn failure(mut error: &Expr) -> TokenStream {
    // The ladder converts the error, so it could not tell `into` what to convert to.
    if let Expr::MethodCall(call) = error
        && call.method == "into"
        && call.args.is_empty()
    {
        error = &call.receiver;
    }
    quote_spanned!(at(error)=> __ladder.fail(#error, __slot))
}

/// Rewrites the ways out of the action other than its value.
fn rewrite_exits(body: &mut Expr, has_own_error: bool) {
    Walk(&mut |node| match node {
        Node::Expr(Expr::Closure(_) | Expr::Async(_) | Expr::Const(_)) => false,
        Node::Done(expr) => {
            rewrite_exit(expr, has_own_error);
            true
        }
        _ => true,
    })
    .expr(body);
}

fn rewrite_exit(expr: &mut Expr, has_own_error: bool) {
    match expr {
        Expr::Return(exit) => {
            let mut value =
                exit.expr.take().map_or_else(|| Expr::Verbatim(quote!(())), |value| *value);
            wrap(&mut value);
            exit.expr = Some(Box::new(Expr::Verbatim(quote!(::core::result::Result::Ok(#value)))));
        }
        // `?` alone would convert to the user's error, which `lex.error(..)` does not.
        Expr::Try(attempt) if has_own_error => {
            let (result, span) = (
                attempt.expr.to_token_stream(),
                Span::call_site().located_at(attempt.question_token.span),
            );
            *expr = Expr::Verbatim(quote_spanned! {span=>
                (match #result {
                    ::core::result::Result::Ok(__value) => __value,
                    ::core::result::Result::Err(__error) => return ::core::result::Result::Ok(__ladder.fail(__error, __slot)),
                })
            });
        }
        _ => {}
    }
}
