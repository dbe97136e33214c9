//! Actions that share code: the user's own methods and macros.

use lexlane::{Context, Message, lexer};

lexer! {
    struct Helped { opened: usize = 0 }
    type Token<'s> = &'s str;
    inclusive Inside;
    '(' => self.open(lex),
    <Inside> ')' => lex.end(),
    '\\' needs 1 => Self::escape(lex),
    r"\w" => text_of(lex),
}

impl Helped {
    fn open(&mut self, lex: &mut Context<Self>) {
        self.opened += 1;
        lex.begin(HelpedCondition::Inside);
        lex.emit(if self.opened == 1 { "first" } else { "later" });
    }

    fn escape<'s>(lex: &mut Context<'_, 's, Self>) -> Result<&'s str, Message> {
        Some(lex.input(1)).filter(|text| !text.is_empty()).ok_or_else(|| lex.error("no escape"))
    }
}

fn text_of<'s>(lex: &Context<'_, 's, Helped>) -> &'s str {
    lex.text()
}

#[test]
fn methods_take_lex() {
    assert_eq!(items!(Helped::new(), r"(a\))()\"), "first a ) later <1:8: no escape>");
}

#[test]
fn methods_can_push_and_include_text() {
    lexer! {
        struct Owned;
        type Token = String;
        '@' needs 0 => Self::expand(lex),
        _ => lex.text().to_owned(),
    }
    impl Owned {
        fn expand(lex: &mut Context<Self>) {
            if lex.column() == 1 { lex.push_text("p") } else { lex.include("name", "i") }
        }
    }
    assert_eq!(items!(Owned::new(), "@a@b"), "p a i b");
}

#[test]
fn a_macro_can_supply_patterns_and_actions() {
    macro_rules! table {
        ($name:ident<$token:ty>: $($pattern:literal $(if $guard:expr)? => $action:expr),*) => {
            lexer! {
                struct $name { count: usize = 0 }
                type Token = $token;
                ' ' => (),
                $($pattern $(if $guard)? => $action,)*
            }
        };
    }
    table!(Table<usize>:
        "a" => 1,
        r"b(?<rest>b*)" if !rest.is_empty() => rest.len(),
        'c' => { self.count += 1; if self.count > 1 { reject!() } else { lex.column() } },
        r"[a-z]" => Err(lex.error("no"))
    );
    assert_eq!(items!(Table::new(), "a bbb c c"), "1 2 7 <1:9: no>");
}

#[test]
fn an_action_can_join_a_macros_code_to_its_callers() {
    macro_rules! counted {
        ($guard:expr => $action:expr) => {
            lexer! {
                struct Counted { count: usize = 0 }
                type Token = String;
                r"(?<letter>\w)\w*" if $guard => {
                    self.count += lex.text().len() + letter.len();
                    let own = $action;
                    format!("{own}{}", lex.column())
                }
                _ => (),
            }
        };
    }
    counted!(letter != "x" => format!("{}{letter}{}", lex.text(), self.count));
    assert_eq!(items!(Counted::new(), "ab x"), "aba31");
}

#[test]
fn an_action_can_call_the_users_macros() {
    macro_rules! ensure {
        ($test:expr) => {
            if !$test {
                return Err(stringify!($test).into());
            }
        };
    }
    macro_rules! twice {
        ($lex:ident) => {
            [$lex.input(1).to_owned(), $lex.input(1).to_owned()].join("+")
        };
    }
    lexer! {
        struct Calls;
        type Token = String;
        r"a+" => { ensure!(lex.text() == "a"); twice!(lex) }
    }
    assert_eq!(items!(Calls::new(), "abcaa"), "b+c <1:4: lex.text() == \"a\">");
}

#[test]
fn lexers_are_equal_only_if_their_runs_are() {
    use std::hash::{BuildHasher, RandomState};

    lexlane::lexer! {
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        struct Notes;
        type Token = u8;
        exclusive Note;
        <*> "(*" => lex.begin(Note),
        <Note> "*)" => lex.end(),
        <*> r"[a-z]+" => 1,
        <*> _ => 0,
    }
    let after = |chunk| {
        let mut lexer = Notes::new();
        lexer.start(chunk).count();
        lexer
    };
    // The runs differ in their condition, its depth, their unfinished token, their line and their offset.
    let chunks = ["     ", "(*   ", "(*(* ", "   ab", "   cd", "\n    ", " "];
    let hasher = RandomState::new();
    for (index, chunk) in chunks.into_iter().enumerate() {
        let lexer = after(chunk);
        for same in [lexer.clone(), after(chunk)] {
            assert!(lexer == same && hasher.hash_one(&lexer) == hasher.hash_one(&same), "{chunk}");
        }
        assert!(lexer != Notes::new(), "{chunk}");
        assert!(chunks[..index].iter().all(|other| after(other) != lexer), "{chunk}");
    }
    assert_ne!(hasher.hash_one(after("     ")), hasher.hash_one(after("(*   ")));
}
