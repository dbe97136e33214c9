//! What logos refuses or gets wrong.

use std::borrow::Cow;
use std::cell::Cell;
use std::num::ParseIntError;

use lexlane::{Lex, Lexer};

use crate::{items, spanned, tokens};

#[test]
fn a_line_comment_needs_no_permission() {
    #[derive(Lex, Debug, PartialEq)]
    #[lexlane(skip r"//.*|\n", skip(r"#[^\n]*"))]
    enum Token {
        #[regex("[0-9]*")]
        Digits,
    }
    assert_eq!(spanned("1//a\n#b\n23"), [(Ok(Token::Digits), 0..1), (Ok(Token::Digits), 8..10)]);
}

#[test]
fn ascii_case_leaves_other_scripts_alone() {
    #[derive(Lex, Debug, PartialEq)]
    #[lexlane(skip("z+", ignore(case), priority = 9))]
    enum Token {
        #[token("ské", ignore(ascii_case))]
        Word,
        #[regex("0[a-s][^x]", ignore(ascii_case))]
        Code,
    }
    assert_eq!(tokens::<Token>("SKéZ0Sy"), [Token::Word, Token::Code]);
    for other in ["ſké", "s\u{212A}é", "skÉ", "0ſy", "0aX", "0ax"] {
        assert_eq!(Token::lexer(other).next(), Some(Err(())), "{other}");
    }
}

#[test]
fn ascii_case_only_adds_letters_to_a_class() {
    #[derive(Lex, Debug, PartialEq)]
    enum Token {
        #[regex(r"[a-z_\x{80}-\x{10FFFF}]+", ignore(ascii_case))]
        Name,
        #[regex(r"1[!-Z\x{10FFFF}]", ignore(ascii_case))]
        Low,
        #[regex(r"2[a-z&&[^K]]\p{Lu}", ignore(ascii_case))]
        Mixed,
    }
    assert_eq!(tokens::<Token>("aBé1q2Jq"), [Token::Name, Token::Low, Token::Mixed]);
    for other in ["2kA", "2KA", "2aé"] {
        assert_eq!(Token::lexer(other).next(), Some(Err(())), "{other}");
    }
}

#[test]
fn a_class_is_no_subpattern_and_bytes_can_spell_a_character() {
    #[derive(Lex, Debug, PartialEq)]
    enum Token {
        #[regex(r"[!(?&|)]")]
        Sign,
        #[regex(b"caf\xC3\xA9(\xE2\x82\xAC)*")]
        Word,
    }
    assert_eq!(tokens::<Token>("&café€€("), [Token::Sign, Token::Word, Token::Sign]);
}

#[test]
fn the_source_can_be_named() {
    #[derive(Lex, Debug, PartialEq)]
    #[lexlane(source = [u8])]
    enum Token<'a> {
        #[regex(b"\xFF+")]
        High(&'a [u8]),
    }
    assert_eq!(items(&b"\xFF\xFFa"[..]), [Ok(Token::High(b"\xFF\xFF")), Err(())]);
}

#[derive(Clone, Debug, Default, PartialEq)]
enum Fault {
    #[default]
    Unknown,
    Number,
}

impl From<ParseIntError> for Fault {
    fn from(_: ParseIntError) -> Self {
        Self::Number
    }
}

#[test]
fn closures_are_real_closures() {
    #[derive(Lex, Debug, PartialEq)]
    #[lexlane(error = Fault, skip " ")]
    enum Token {
        #[regex("a[0-9]+", |lex| Ok(lex.slice()[1..].parse::<u8>()? / 2))]
        #[regex("b[0-9]+", |lex| Some(lex.slice()[1..].parse::<u8>().ok()? / 3))]
        #[regex("c[0-9]+", |lex| { if lex.slice() == "c0" { return 7 } 8 })]
        #[regex("d[0-9]+", |lex: &mut Lexer<Self>| -> Result<u8, ParseIntError> {
            Ok(lex.slice()[1..].parse::<u8>()? + 1)
        })]
        #[regex("e[0-9]+", |lex| (lex.slice().len() as u8) + 1)]
        Number(u8),
    }
    assert_eq!(tokens::<Token>("a8 b9 c0 c1 d1 e00"), [4, 3, 7, 8, 2, 4].map(Token::Number));
    let faults = [Fault::Number, Fault::Unknown, Fault::Number];
    assert_eq!(items::<Token>("a256 b256 d256"), faults.map(Err));
}

#[test]
fn assertions_see_the_real_neighbours() {
    #[derive(Lex, Debug, PartialEq)]
    #[lexlane(skip r"\s")]
    enum Token {
        #[regex("^#", priority = 9)]
        First,
        #[regex("(?m)^#", priority = 8)]
        LineStart,
        #[regex(r"\bé\b")]
        Alone,
        #[regex(r"\S")]
        Other,
    }
    use Token::*;
    assert_eq!(tokens::<Token>("##\n# é éé"), [First, Other, LineStart, Alone, Other, Other]);
}

#[test]
fn the_narrower_rule_wins_a_tie() {
    #[derive(Lex, Debug, PartialEq)]
    #[lexlane(skip " ")]
    enum Token {
        #[regex("[a-z0-9]+")]
        Word,
        #[regex("[0-9a-f]+")]
        Hex,
        #[regex("[0-9]+")]
        Digits,
        #[token("x", ignore(case))]
        X,
        #[token("0")]
        Zero,
    }
    use Token::*;
    assert_eq!(tokens::<Token>("0 1 1a 1z x X xx"), [Zero, Digits, Hex, Word, X, X, Word]);
}

#[test]
fn lazy_repeats_are_lazy() {
    #[derive(Lex, Debug, PartialEq)]
    #[lexlane(skip " ")]
    enum Token<'s> {
        #[regex("<.*?>")]
        Tag(&'s str),
    }
    assert_eq!(tokens::<Token>("<a> <b>"), [Token::Tag("<a>"), Token::Tag("<b>")]);
}

#[test]
fn a_leading_byte_order_mark_is_passed_over() {
    #[derive(Lex, Debug, PartialEq)]
    enum Token {
        #[regex("^a")]
        A,
    }
    #[derive(Lex, Debug, PartialEq)]
    enum Marked {
        #[token("\u{FEFF}")]
        Mark,
    }
    assert_eq!(spanned("\u{FEFF}a\u{FEFF}"), [(Ok(Token::A), 3..4), (Err(()), 4..7)]);
    assert_eq!(spanned("\u{FEFF}"), [(Ok(Marked::Mark), 0..3)]);
}

#[test]
fn floods_of_skips_and_unclosed_comments_end() {
    #[derive(Lex, Debug, PartialEq)]
    #[lexlane(skip(" ", |_| ()), skip r"/\*([^*]|\*+[^*/])*\*+/")]
    enum Token {
        #[regex("[/*]")]
        Sign,
    }
    assert_eq!(Token::lexer(&" ".repeat(300_000)).count(), 0);
    assert_eq!(tokens::<Token>(&"/* ".repeat(50_000)).len(), 100_000);
}

#[test]
fn a_context_is_tested_but_not_taken() {
    #[derive(Lex, Debug, PartialEq)]
    #[lexlane(skip "[ (]", subpattern name = "[a-z]+")]
    enum Token<'s> {
        #[regex("(?&name)")]
        Name(&'s str),
        #[regex("(?&name)", before = r" *\(")]
        Call(&'s str),
        #[regex("[0-9]+")]
        Int(&'s str),
        #[regex(r"[0-9]+\.", not_before = r"\.")]
        Float(&'s str),
        #[token("..")]
        Range,
        #[token("-")]
        Minus,
        #[token("-", not_before = " ")]
        Negative,
    }
    use Token::*;
    let expected = [Call("f"), Name("x"), Int("1"), Range, Float("2."), Minus, Negative, Int("3")];
    assert_eq!(tokens::<Token>("f (x 1..2. - -3"), expected);
}

#[test]
fn parameters_need_no_concrete_type() {
    #[derive(Lex, Debug, PartialEq)]
    enum Token<'a, N: std::str::FromStr, const WIDTH: usize>
    where
        N: Copy,
    {
        #[regex("[0-9]+", |lex| lex.slice().parse().ok().filter(|_| lex.slice().len() <= WIDTH))]
        Number(N),
        #[token(",", |lex| Cow::from(lex.slice()))]
        Comma(Cow<'a, str>),
    }
    let expected = [Ok(Token::<u8, 2>::Number(12)), Ok(Token::Comma(",".into())), Err(())];
    assert_eq!(items("12,123"), expected);
}

#[test]
fn lifetimes_can_be_left_out_or_kept_apart() {
    #[derive(Lex, Debug, PartialEq)]
    #[lexlane(type S = &str)]
    enum Elided<S> {
        #[token("a")]
        A(S),
    }
    #[derive(Lex, Debug, PartialEq)]
    #[lexlane(lifetime = none, extras = &'s str)]
    enum Apart<'s> {
        #[token("a", |lex| lex.extras)]
        A(&'s str),
    }
    #[derive(Lex, Debug, PartialEq)]
    enum Invariant<'a> {
        #[token("a", |lex| Cell::new(lex.slice()))]
        A(Cell<&'a str>),
    }
    assert_eq!(tokens::<Elided<_>>("a"), [Elided::A("a")]);
    assert_eq!(tokens::<Invariant>("a"), [Invariant::A(Cell::new("a"))]);
    let token = Apart::lexer_with_extras(&String::from("a"), "kept").next();
    assert_eq!(token, Some(Ok(Apart::A("kept"))));
}

#[test]
fn a_macro_can_write_the_enum() {
    mod renamed {
        pub use ::lexlane as lexing;
    }
    macro_rules! tokens {
        ($($name:ident($field:ty) = $regex:literal => $callback:expr),*) => {
            #[derive(renamed::lexing::Lex, Debug, PartialEq)]
            #[lexlane(crate = renamed::lexing)]
            enum Token { $(#[regex($regex, $callback)] $name($field)),* }
        };
    }
    tokens!(Len(usize) = "a+" => |value| value.slice().len());
    assert_eq!(tokens::<Token>("aaa"), [Token::Len(3)]);
}

#[test]
fn variants_can_be_named_like_associated_types() {
    #[derive(Lex, Debug, PartialEq)]
    #[expect(dead_code, reason = "only their names matter")]
    enum Word {
        #[token("a", |_| ())]
        Token,
        Error,
        Extras,
        Source,
        Condition,
        Mode,
    }
    assert_eq!(tokens::<Word>("a"), [Word::Token]);
}

#[test]
#[forbid(deprecated)]
fn deprecated_items_may_be_forbidden() {
    #[derive(Lex, Debug, PartialEq)]
    enum Token {
        #[token("a")]
        Letter,
    }
    assert_eq!(tokens::<Token>("a"), [Token::Letter]);
}

#[test]
#[deny(deprecated)]
fn a_deprecated_variant_draws_no_warning_by_itself() {
    #[derive(Lex, Debug, PartialEq)]
    enum Token {
        #[deprecated]
        #[token("a")]
        Old,
    }
    assert_eq!(format!("{:?}", tokens::<Token>("a")), "[Old]");
}
