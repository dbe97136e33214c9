//! The struct, its types, conditions, definitions and hooks.

use std::collections::HashMap;
use std::fmt::Debug;
use std::str::FromStr;

use lexlane::lexer;

#[test]
fn fields_without_a_value_are_the_parameters_of_new() {
    lexer! {
        struct Fields {
            name: String,
            /// A value may use the parameters.
            size: usize = name.len(),
            step: usize,
            #[cfg(any())]
            absent: Missing,
        }
        type Token = String;
        _ => { self.size += self.step; format!("{}{}", self.name, self.size) }
    }
    let mut lexer = Fields::new("ab".into(), 10);
    assert_eq!(lexer.eval("xx").unwrap(), ["ab12", "ab22"]);
    assert_eq!(lexer.eval("x").unwrap(), ["ab32"], "fields outlast a run");
}

#[test]
fn derives_go_to_the_struct() {
    lexer! {
        #[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        struct Counter { count: u8 = 5, other: u8 }
        _ => self.count += 1,
    }
    let mut lexer = Counter::default();
    assert_eq!(lexer, Counter::new(0), "a derived `Default` keeps the fields' values");
    let before = lexer.clone();
    lexer.eval("ab").unwrap();
    assert_eq!((before.count, lexer.count, lexer.other), (5, 7, 0));
    assert!(before < lexer);
    assert!(format!("{lexer:?}").starts_with("Counter { count: 7, other: 0"));
}

#[test]
fn the_struct_may_have_generics() {
    lexer! {
        struct Numbers<'a, N: FromStr, F, const MOST: usize = 3>
        where
            F: FnMut(&str) -> Option<N>,
            N::Err: std::fmt::Display,
        {
            log: &'a mut Vec<usize>,
            look_up: F,
        }
        type Token = N;
        ' ' => (),
        r"[0-9]+" if lex.text().len() <= MOST => lex.text().parse::<N>(),
        r"[a-z]+" => { self.log.push(lex.column()); (self.look_up)(lex.text()) }
    }
    let mut log = Vec::new();
    let mut lexer = Numbers::<u16, _>::new(&mut log, |name| (name == "ten").then_some(10));
    assert_eq!(lexer.eval("12 4 ten x").unwrap(), [12, 4, 10]);
    assert_eq!(log, [6, 10]);
}

#[test]
fn tokens_may_be_generic_and_borrow() {
    #[derive(Debug, PartialEq)]
    enum Token<'s, 't, V> {
        Known(&'t V),
        Unknown(&'s str),
    }
    lexer! {
        struct Names<'t, V: Debug> { table: &'t HashMap<&'static str, V> }
        type Token<'s> = Token<'s, 't, V>;
        ' ' => (),
        r"\w+" => self.table.get(lex.text()).map_or(Token::Unknown(lex.text()), Token::Known),
    }
    let table = HashMap::from([("one", 1)]);
    assert_eq!(items!(Names::new(&table), "one two"), "Known(1) Unknown(two)");
}

#[test]
fn the_struct_may_keep_text_of_the_input() {
    lexer! {
        struct Repeats<'s> { seen: Vec<&'s str> = Vec::new() }
        type Token<'s> = &'s str;
        ' ' => (),
        r"\w+" => if self.seen.contains(&lex.text()) { lex.text() } else { self.seen.push(lex.text()) },
    }
    let input = String::from("a b a c b");
    let mut lexer = Repeats::default();
    assert_eq!(lexer.eval(&input).unwrap(), ["a", "b"]);
    assert_eq!(lexer.seen, ["a", "b", "c"]);
}

/// A library's module, in which the usual names mean other things.
pub mod hostile {
    #![no_implicit_prelude]
    #![allow(dead_code)]
    #![deny(missing_docs)]

    struct Result;
    struct Option;
    struct Vec;
    struct String;
    mod core {}

    #[derive(::core::fmt::Debug)]
    enum Private {
        Word,
        Comment,
    }

    ::lexlane::lexer! {
        /// A public lexer of private tokens.
        pub struct Public;
        type Token = Private;
        exclusive Comment;
        r"(?<first>\w)\w*" if first != "x" => { lex.peek(1); Private::Word }
        '#' => lex.begin(Comment),
        <Comment> r".+" => { lex.end(); Private::Comment }
    }

    #[::core::prelude::v1::test]
    fn names_of_the_user_do_not_matter() {
        let tokens = Public::new().eval("a# b").unwrap();
        ::core::assert!(::core::matches!(tokens[..], [Private::Word, Private::Comment]));
    }
}

#[test]
fn conditions_are_values() {
    lexer! {
        struct Modes { next: ModesCondition = ModesCondition::Vec }
        type Token = String;
        inclusive String, Vec;
        exclusive LOUD;
        's' => { lex.begin(String); String::from("s") }
        'n' => lex.begin(self.next),
        'w' => lex.switch(if lex.condition() == Vec { LOUD } else { Initial }),
        'e' => lex.end(),
        <*> 'r' => lex.reset(),
        <*> '?' => format!("{:?}", lex.conditions()),
        <*> '.' => match lex.condition() { Initial => "first", LOUD => "loud", _ => "other" }.to_owned(),
    }
    assert_eq!(
        items!(Modes::new(), "?sn?e?"),
        "[Initial] s [Initial, String, Vec] [Initial, String]"
    );
    assert_eq!(items!(Modes::new(), "n.w?.r?."), "other [Initial, LOUD] loud [Initial] first");
}

#[test]
fn definitions_nest_and_stand_alone() {
    lexer! {
        struct Defined;
        type Token<'s> = &'s str;
        let sign = '+' | "-";
        let digit = r"[0-9]";
        let number = r"{sign}?{digit}{1,2}";
        number => lex.text(),
        sign | r"\p{Greek}\x{21}" => "other",
    }
    assert_eq!(items!(Defined::new(), "+123-α!"), "+12 3 other other");
}

#[test]
fn hooks_run_at_their_times() {
    lexer! {
        struct Hooks { log: String = String::new() }
        pre { self.log.push('<') }
        mid -> usize { self.log.push('|'); self.log.len() }
        post -> String { self.log.push('>'); std::mem::take(&mut self.log) }
        '.' => lex.stop(),
        eof => self.log.push('$'),
        _ => self.log.push_str(lex.text()),
    }
    let mut lexer = Hooks::new();
    assert_eq!(lexer.eval("ab").unwrap(), "<ab$>");
    assert_eq!(lexer.eval("a.b").unwrap(), "<a>");
    assert_eq!((lexer.start("a"), lexer.continue_("b")), (Ok(3), Ok(5)));
    assert_eq!(lexer.finish().unwrap(), "<a|b|$>");
    assert_eq!(lexer.read(&b"ab"[..]).unwrap(), "<ab$>");
}

#[test]
fn pre_may_choose_the_first_condition() {
    lexer! {
        struct Header { ends: u8 = 0 }
        type Token = &'static str;
        exclusive Head;
        pre { lex.switch(Head); lex.emit("start") }
        post { self.ends += 1 }
        <Head> _ => { lex.switch(Initial); "head" }
        _ => "body",
    }
    assert_eq!(items!(Header::new(), "ab"), "start head body");
    let mut lexer = Header::new();
    assert_eq!((lexer.eval("").unwrap(), lexer.ends), (vec!["start"], 1));
}
