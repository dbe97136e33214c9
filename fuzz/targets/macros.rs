//! Any tokens, as the input of either macro: it never panics, and expands the same way twice.

#![no_main]

use front_ends::{expand_derive, expand_lexer};
use proc_macro2::TokenStream;

libfuzzer_sys::fuzz_target!(|source: &str| {
    // proc-macro2 reads `k#name` as one word, but the compiler refuses it before any macro runs.
    if source.contains("k#") {
        return;
    }
    let Ok(tokens) = source.parse::<TokenStream>() else { return };
    // The compiler gives a derive nothing but a whole item.
    let is_item = syn::parse2::<syn::DeriveInput>(tokens.clone()).is_ok();
    let path: TokenStream = "lexlane".parse().unwrap();
    let expand = || match is_item {
        true => expand_derive(tokens.clone()).to_string(),
        false => expand_lexer(path.clone().into_iter().chain(tokens.clone()).collect()).to_string(),
    };
    assert!(expand() == expand());
});
