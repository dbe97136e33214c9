//! Any bytes, as a flex file: an error has a line of the file, and a module is Rust whose `lexer!`
//! expands without an error or a warning.

#![no_main]

use front_ends::expand_lexer;
use lexlane_cli::run::Matcher;
use lexlane_cli::{Unknown, compile, load, write};
use proc_macro2::TokenStream;
use syn::Item;

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    let translated = load(source).and_then(|lexer| Ok((write(&lexer, "fuzzed.l")?, lexer)));
    let (module, lexer) = match translated {
        Ok(both) => both,
        Err(error) => {
            return assert!(
                (1..=source.split(|&byte| byte == b'\n').count()).contains(&error.line),
                "{error:?}"
            );
        }
    };
    assert!(!module.contains(|c: char| c.is_control() && c != '\n'), "{module}");
    let file = syn::parse_file(&module).unwrap_or_else(|error| panic!("{module}{error}"));
    let items = file.items.iter().filter(|item| !matches!(item, Item::Enum(_) | Item::Impl(_)));
    let [Item::Macro(call)] = items.collect::<Vec<_>>()[..] else { panic!("{module}") };
    let path: TokenStream = "lexlane".parse().unwrap();
    let expanded =
        expand_lexer(path.into_iter().chain(call.mac.tokens.clone()).collect()).to_string();
    for complaint in [":: compile_error !", "# [deprecated"] {
        let found = expanded.find(complaint).filter(|_| !module.contains(complaint));
        assert_eq!(found.map(|at| &expanded[at..]), None, "{module}");
    }

    let compiled = compile(&lexer, Unknown::Code).unwrap();
    let (matcher, mut start) = (Matcher::new(&compiled).unwrap(), 0);
    let last = compiled.grammar.condition_ids().last().unwrap();
    // An action can fail, as by popping the last condition.
    let _ = matcher.run(last, source, |found| {
        assert!(start <= found.span.start && source.get(found.span.clone()).is_some());
        start = found.span.start;
        true
    });
});
