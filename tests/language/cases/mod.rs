//! Small lexers, each with an input and what must come of it, in one pass and in chunks.
//!
//! The traces are what flex 2.6.4, tcLex 1.2a1 or RE/flex 6.3.0 printed for the same rules. Where
//! lexlane departs from those on purpose, and for the tokens, the values come from a brute-force
//! model that tries every rule at every length.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};

use lexlane::Span;

/// What the actions of a lexer have seen.
trait Tracing {
    fn trace(&mut self) -> &mut Vec<String>;

    fn log(&mut self, label: impl Display, value: impl Display) {
        self.trace().push(format!("{label}:{value}"));
    }

    fn group<'a>(&mut self, name: &str, text: impl Into<Option<&'a str>>) {
        self.trace().push(format!("{name}={}", text.into().unwrap_or_default()));
    }

    fn stack(&mut self, conditions: &[impl Debug]) {
        let names: Vec<_> = conditions.iter().map(|condition| format!("{condition:?}")).collect();
        self.log("conditions", names.join(","));
    }
}

/// `name: input => trace { rules }`. A character that no rule takes is logged under `?`.
macro_rules! traces {
    ($($name:ident: $input:literal => $trace:literal { $($rules:tt)* })*) => {$(
        #[test]
        fn $name() {
            use super::Tracing;
            traces!(@lexer $($rules)*);
            impl Tracing for Case {
                fn trace(&mut self) -> &mut Vec<String> {
                    &mut self.trace
                }
            }
            assert_eq!(Case::new().eval($input).unwrap(), $trace);
            for size in 1..=$input.len() + 1 {
                let mut lexer = Case::new();
                lexer.start("").unwrap();
                for chunk in $input.as_bytes().chunks(size) {
                    lexer.continue_(chunk).unwrap();
                }
                assert_eq!(lexer.finish().unwrap(), $trace, "in chunks of {size}");
            }
        }
    )*};
    (@lexer #![$options:meta] $($rules:tt)*) => { traces!(@with [#[$options]] $($rules)*) };
    (@lexer $($rules:tt)*) => { traces!(@with [] $($rules)*) };
    (@with [$($options:tt)*] $($rules:tt)*) => {
        lexlane::lexer! {
            $($options)*
            // The cases have rules that lose on purpose, and conditions that they never leave.
            #[allow(unreachable_rule, begin_without_end)]
            struct Case { trace: Vec<String> = Vec::new() }
            post -> String { self.trace.join("|") }
            $($rules)*
            <*> _ => self.log("?", lex.text().chars().last().unwrap()),
            <*> eof => (),
        }
    };
}

type Found = (&'static str, Span);

fn spans(tokens: &[Found]) -> String {
    tokens.iter().map(|(name, span)| format!("{name} {span:?}")).collect::<Vec<_>>().join(", ")
}

fn counts(tokens: &[Found]) -> String {
    let mut counts = BTreeMap::new();
    for (name, _) in tokens {
        *counts.entry(name).or_insert(0) += 1;
    }
    counts.iter().map(|(name, count)| format!("{count} {name}")).collect::<Vec<_>>().join(", ")
}

/// `summary;` and then `name: input => summary of the tokens { rules }`.
macro_rules! tokens {
    ($summary:ident; $($name:ident: $input:expr => $expected:literal { $($rules:tt)* })*) => {$(
        #[test]
        fn $name() {
            lexlane::lexer! {
                struct Case;
                type Token = &'static str;
                $($rules)*
            }
            let input: &str = &$input;
            let name = |(item, span): (Result<_, _>, _)| (item.unwrap_or("error"), span);
            let whole: Vec<_> = Case::new().tokens(input).spanned().map(name).collect();
            assert_eq!(super::$summary(&whole), $expected);

            let mut lexer = Case::new();
            let mut pieces: Vec<_> = lexer.start("").spanned().map(name).collect();
            for byte in input.as_bytes().chunks(1) {
                pieces.extend(lexer.continue_(byte).spanned().map(name));
            }
            pieces.extend(lexer.finish().spanned().map(name));
            assert!(pieces == whole, "byte by byte: {}", super::$summary(&pieces));
        }
    )*};
}

mod choosing;
mod conditions;
mod context;
mod cursor;
mod groups;
mod indentation;
mod pitfalls;
mod reject;
