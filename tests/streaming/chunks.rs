//! What `start`, `continue_` and `finish` promise beyond the one-pass result.

use lexlane::{Error, ErrorKind, Limit, Misuse, lexer};

lexer! {
    #[derive(Clone)]
    #[lexlane(max_token_len = 100)]
    pub struct Words { pub hooks: String = String::new() }
    type Token = String;
    pre { self.hooks.push('<') }
    mid { self.hooks.push('-') }
    post { self.hooks.push('>') }

    r"\w+|\n|<=?|'[^']*'" => lex.text().to_owned(),
    "@" / !"@@" => lex.text().to_owned(),
    "#" => { lex.input(2); lex.text().to_owned() }
    "%" => { while lex.input(1) == "%" {} lex.text().to_owned() }
    "." => lex.stop(),
    " " => (),
}

/// The tokens, with a `!` for each error.
pub fn shown(items: impl Iterator<Item = Result<String, Error>>) -> String {
    items.map(|item| item.unwrap_or("!".to_owned())).collect::<Vec<_>>().join(" ")
}

fn kinds(items: impl Iterator<Item = Result<String, Error>>) -> Vec<Result<String, ErrorKind>> {
    items.map(|item| item.map_err(Error::into_kind)).collect()
}

#[test]
fn a_token_comes_out_as_soon_as_it_is_certain() {
    let steps = [
        ("one tw", "one"),
        ("o\n", "two \n"),
        ("<", ""),
        ("=", "<="),
        ("'a", ""),
        ("'", "'a'"),
        ("@", ""),
        ("a", "@"),
        ("#é", "a"),
        ("é", "#éé"),
        ("?", "!"),
    ];
    let mut lexer = Words::new();
    assert_eq!(shown(lexer.start("")), "");
    for (chunk, tokens) in steps {
        assert_eq!(shown(lexer.continue_(chunk)), tokens, "after {chunk:?}");
    }
    assert_eq!(shown(lexer.finish()), "");
}

#[test]
fn the_earliest_rule_does_not_wait_for_a_later_one() {
    lexer! {
        #[lexlane(first_match)]
        struct First {}
        type Token = String;
        "ab" => lex.text().to_owned(),
        r"<.*?>" => lex.text().to_owned(),
        r"[a-z<>]+" => lex.text().to_owned(),
    }
    assert_eq!(shown(First::new().start("ab")), "ab");
    assert_eq!(shown(First::new().start("<a>")), "<a>");
}

#[test]
fn indentation_does_not_wait_for_the_end_of_its_line() {
    let mut lexer = crate::lexers::Layout::new();
    let (mut run, mut kinds) = (lexer.start("a\n  b "), String::new());
    while let Some(token) = run.next() {
        kinds.push(token.unwrap().0);
    }
    assert_eq!(kinds, "=w>w");
}

#[test]
fn reading_ahead_without_a_bound_waits_for_the_end() {
    let mut lexer = Words::new();
    assert_eq!(shown(lexer.start("a %%%; b ")), "a");
    assert_eq!(shown(lexer.finish()), "%%%; b");
}

#[test]
fn hooks_run_once_each_in_their_turn() {
    let mut lexer = Words::new();
    lexer.start("a").count();
    lexer.continue_("b").count();
    assert_eq!(lexer.hooks, "<--");
    lexer.finish().count();
    assert_eq!(lexer.hooks, "<-->");
}

#[test]
fn stop_ends_the_run_for_later_chunks_too() {
    let mut lexer = Words::new();
    assert_eq!(shown(lexer.start("a. b ")), "a");
    assert_eq!(shown(lexer.continue_("c ")), "");
    assert_eq!(shown(lexer.finish()), "");
    assert_eq!(lexer.hooks.matches('>').count(), 1);
}

lexer! {
    pub struct Sum { pub total: u32 = 7 }
    inclusive Open;
    pre { self.total = 0; lex.begin(Open) }
    mid -> u32 { self.total }
    post -> String { format!("total {}", self.total) }

    <Open> r"[0-9]+" => self.total += lex.text().parse::<u32>()?,
    " " => (),
}

#[test]
fn a_result_lexer_gives_mid_and_then_post() {
    let mut lexer = Sum::new();
    assert_eq!(lexer.start(""), Ok(0));
    assert_eq!(lexer.continue_("1 2"), Ok(1));
    assert_eq!(lexer.continue_("0 3"), Ok(21));
    assert_eq!(lexer.finish().unwrap(), "total 24");
}

#[test]
fn a_result_lexer_goes_on_after_an_error() {
    let mut lexer = Sum::new();
    assert_eq!(lexer.start("1 ? 2 ").unwrap_err().span(), 2..3);
    assert_eq!(lexer.continue_("4 ? 8"), Err(Sum::new().eval("1   2 4 ?").unwrap_err()));
    assert_eq!(lexer.finish().unwrap(), "total 15");
}

#[test]
fn going_on_without_a_run_is_an_error() {
    let refusal = [Err(ErrorKind::Misuse(Misuse::NotStarted))];
    let mut lexer = Words::new();
    assert_eq!(kinds(lexer.continue_("a ")), refusal);
    assert_eq!(kinds(lexer.finish()), refusal);
    assert_eq!(lexer.hooks, "");
    lexer.start("a").count();
    lexer.finish().count();
    assert_eq!(kinds(lexer.continue_("a ")), refusal);
    lexer.start("a").count();
    lexer.eval("b").unwrap();
    assert_eq!(kinds(lexer.finish()), refusal);
    assert!(Sum::new().finish().unwrap_err().to_string().contains("call `start`"));
}

#[test]
fn start_drops_the_run_before_it() {
    let mut lexer = Words::new();
    lexer.start(b"'open \xC3").count();
    assert_eq!(lexer.start("a ").spanned().collect::<Vec<_>>(), [(Ok("a".to_owned()), 0..1)]);
}

#[test]
fn a_saved_run_goes_on_by_itself_on_another_thread() {
    let mut lexer = Words::new();
    lexer.start("a b").peek();
    let mut saved = lexer.clone();
    let other = std::thread::spawn(move || shown(saved.continue_("e ")));
    assert_eq!(shown(lexer.continue_("y ")), "a by");
    assert_eq!(other.join().unwrap(), "a be");
}

#[test]
fn a_borrowed_token_outlives_its_chunk_and_the_run_it_was_cloned_from() {
    let mut lexer = crate::lexers::Layout::new();
    let chunk = String::from("'kept' ");
    let mut run = lexer.start(&chunk);
    run.next();
    run.peek();
    drop(run);
    drop(chunk);
    let mut saved = lexer.clone();
    let more = "overwritten ".repeat(1000);
    let mut run = lexer.continue_(&more);
    while run.next().is_some() {}
    drop(run);
    drop(lexer);
    let check = move || assert_eq!(saved.finish().next(), Some(Ok(('e', "kept'"))));
    std::thread::spawn(check).join().unwrap();
}

#[test]
fn a_token_past_the_limit_ends_the_run_and_says_where_it_began() {
    for opener in ["'", "%"] {
        let mut lexer = Words::new();
        assert_eq!(shown(lexer.start(&format!("a\n  {opener}"))), "a \n");
        assert_eq!(shown(lexer.continue_(&"x".repeat(99))), "");
        let error = lexer.continue_("x").next().unwrap().unwrap_err();
        assert_eq!(error.kind(), &ErrorKind::Limit(Limit::MaxTokenLen, 100));
        assert_eq!((error.span().start, error.line(), error.column()), (4, 2, 3));
        assert_eq!(shown(lexer.continue_("' b ")), "!");
        assert_eq!(shown(lexer.finish()), "!");
    }
}

#[test]
fn invalid_utf8_is_an_error_with_its_offset() {
    let mut lexer = Words::new();
    let mut items: Vec<_> = lexer.start(b"a \xE2\x82").spanned().collect();
    items.extend(lexer.continue_(b" b \xF0\x9F").spanned());
    items.extend(lexer.finish().spanned());
    let shown = |(item, span): &(Result<String, Error>, _)| {
        format!("{span:?} {}", item.clone().unwrap_or_else(|error| error.to_string()))
    };
    assert_eq!(
        items.iter().map(shown).collect::<Vec<_>>(),
        [
            "0..1 a",
            "2..4 1:3: invalid UTF-8 at byte 2",
            "5..6 b",
            "7..9 1:7: invalid UTF-8 at byte 7"
        ]
    );
}

#[test]
fn utf16_given_as_utf8_names_the_cause() {
    let first_error = |bytes: &[u8]| {
        let mut lexer = Words::new();
        lexer.start("").count();
        let errors = bytes.chunks(1).find_map(|byte| lexer.continue_(byte).find_map(Result::err));
        errors.unwrap().to_string()
    };
    for utf16 in [&b"\xFF\xFEa\0"[..], b"\xFE\xFF\0a", b"a\0b\0", b"\0a\0b"] {
        assert!(first_error(utf16).contains("UTF-16"), "{}", first_error(utf16));
    }
    assert_eq!(first_error(b"\xFEa"), "1:1: invalid UTF-8 at byte 0");
}
