//! Keeps code that is being typed in the expansion.
//!
//! An editor completes `lex.` by expanding the macro twice, with and without a name after the dot,
//! and needs both to have the same shape up to there. So the dot gets a stand-in name, and the code
//! goes the way that finished code does.

use proc_macro2::{Group, Spacing, TokenStream, TokenTree};
use quote::quote_spanned;
use syn::Expr;

/// `code`, which does not parse, as an expression that the compiler will report.
pub fn expression(code: TokenStream) -> Expr {
    syn::parse2(finish(code.clone())).unwrap_or(Expr::Verbatim(code))
}

/// Puts a call after each dot that has no name. Every type has `into`, and the index both says
/// what is wrong and keeps the compiler from saying more.
fn finish(code: TokenStream) -> TokenStream {
    let (mut finished, mut trees) = (TokenStream::new(), code.into_iter().peekable());
    let mut is_in_range = false;
    while let Some(mut tree) = trees.next() {
        if let TokenTree::Group(old) = &tree {
            let mut new = Group::new(old.delimiter(), finish(old.stream()));
            new.set_span(old.span());
            tree = new.into();
        }
        let is_dot = matches!(&tree, TokenTree::Punct(punct) if punct.as_char() == '.');
        let is_last = trees.peek().is_none_or(
            |next| matches!(next, TokenTree::Punct(punct) if matches!(punct.as_char(), ';' | ',')),
        );
        let call = (is_dot && is_last && !is_in_range).then(|| {
            quote_spanned! {tree.span()=>
                into()[::core::compile_error!("expected a field or a method after this `.`")]
            }
        });
        is_in_range =
            is_dot && matches!(&tree, TokenTree::Punct(dot) if dot.spacing() == Spacing::Joint);
        finished.extend([tree]);
        finished.extend(call);
    }
    finished
}
