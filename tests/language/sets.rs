//! `rules!` and `use`.

#![deny(deprecated, unused)]

use lexlane::{lexer, rules};

mod inner {
    lexlane::rules! {
        base {
            let word = r"[a-z]+";
            let spare = r"[0-7]+";
            exclusive Aside, Spare;
            word => lex.text().to_owned(),
            '(' => lex.begin(Aside),
            <Aside> ')' => lex.end(),
            ' ' | <Aside> _ => (),
        }
        pub(crate) dashed {
            let word = r"[a-z-]+";
            use base;
        }
        pub(crate) numbered {
            use self::base;
            r"[0-9]+" => "number".to_owned(),
        }
        never_used { missing => nothing() }
    }
}

#[test]
fn a_set_stands_where_it_is_used() {
    lexer! {
        struct Around;
        type Token = String;
        "if" | "0" => "first".to_owned(),
        use inner::numbered;
        r"[0-9]+x?" => "last".to_owned(),
    }
    assert_eq!(items!(Around::new(), "if a (b c) 0 1 1x"), "first a first number last");
}

#[test]
fn the_outer_definition_overrides() {
    use inner::dashed as renamed;
    lexer! {
        struct Dashed;
        type Token = String;
        use renamed;
    }
    lexer! {
        struct Own;
        type Token = String;
        use inner::dashed;
        let word = r"[a-z$]+";
        r"#{word}{spare}" => "both".to_owned(),
    }
    assert_eq!(items!(Dashed::new(), "a-b"), "a-b");
    assert_eq!(items!(Own::new(), "a$-#$7"), "a$ <1:3: unexpected character '-'> both");
}

#[test]
fn a_set_that_arrives_twice_counts_once() {
    rules! {
        counting { r"(?<letter>[x-z])" if { self.asked += 1; letter == "x" } => format!("{letter}{}", self.asked) }
        left { use counting; use inner::numbered; }
        right { use counting; use inner::dashed; }
    }
    lexer! {
        struct Both { asked: u8 = 0 }
        type Token = String;
        exclusive Aside;
        use left;
        use right;
    }
    assert_eq!(items!(Both::new(), "y x a-b (c) 1"), "y x2 a-b number");
}

#[test]
fn a_use_takes_prefixes_and_the_lexers_own_names() {
    rules! {
        escapes {
            r"\\{escaped}" => { if lex.text() == r"\0" { reject!() } self.escapes += 1; "escape" }
        }
    }
    lexer! {
        struct Quotes { escapes: u8 = 0 }
        type Token = &'static str;
        exclusive Single, Double;
        let escaped = r"[0n]";
        '\'' => lex.switch(Single),
        <Single> '\'' => lex.switch(Double),
        <Single> use escapes;
        <Double> { use escapes; }
        <*> _ => "other",
    }
    assert_eq!(items!(Quotes::new(), r"\n'\n\0'\n"), "other other escape other other escape");
}

#[test]
fn a_set_of_another_crate_keeps_its_paths_and_features() {
    exported_rules::lexing::lexer! {
        #[lexlane(crate = exported_rules::lexing, ignore_ascii_case)]
        struct Foreign;
        type Token = exported_rules::Token;
        let name = r"[a-z_]+";
        use exported_rules::language::basics;
    }
    assert_eq!(items!(Foreign::new(), "IF a_b+\"$\""), r"KeyWord(if) Name(3) Sign KeyWord(\$\)");
}

#[test]
fn a_macro_can_write_a_set() {
    macro_rules! words {
        ($name:ident: $($word:literal)*) => { rules! { $name { $($word => lex.text().len(),)* } } };
    }
    words!(short: "a" "bc");
    lexer! {
        struct Words;
        type Token = usize;
        use short;
        _ => lex.span().start,
    }
    assert_eq!(items!(Words::new(), "bca?"), "2 1 3");
}
