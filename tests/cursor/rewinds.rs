//! A change of condition undoes what peeked actions did to fields and extras, or is an error.

use lexlane::{Error, ErrorKind, Lex, Misuse, TokenSource, lexer};

use crate::Trickle;

lexer! {
    #[derive(Clone)]
    struct Script {
        after_line_end: bool = false,
        words: Vec<String> = Vec::new(),
        #[lexlane(keep)]
        actions: usize = 0,
    }
    type Token = (String, bool);
    #[allow(unreachable_condition)]
    exclusive Regex;

    <*> '\n' => self.after_line_end = true,
    r"\w+|/" => self.token(lex.text()),
    <Regex> r"/[^/]*/" => { lex.end(); self.token(lex.text()) }
}

impl Script {
    fn token(&mut self, text: &str) -> (String, bool) {
        self.actions += 1;
        self.words.push(text.to_owned());
        (text.to_owned(), std::mem::take(&mut self.after_line_end))
    }
}

/// A type that cannot be cloned.
#[derive(Default)]
struct Counter(usize);

fn cannot_rewind<E>(error: &Error<E>) -> bool {
    matches!(error.kind(), ErrorKind::Misuse(Misuse::CannotRewind))
}

#[test]
fn fields_are_restored_unless_they_are_kept() {
    fn check(
        run: impl TokenSource<
            Token = (String, bool),
            Condition = ScriptCondition,
            State = Script,
            Error = String,
        >,
    ) {
        let mut cursor = run.cursor();
        cursor.peek_nth(5);
        cursor.next();
        cursor.begin(ScriptCondition::Regex).unwrap();
        assert_eq!((&cursor.state().words[..], cursor.state().actions), (&["x".to_owned()][..], 4));
        assert_eq!(cursor.next(), Some(Ok(("/a/".to_owned(), false))));
        assert_eq!(cursor.state().words, ["x", "/a/"]);
    }
    check(Script::new().tokens("x/a/\n"));
    check(Script::new().read(Trickle(b"x/a/\n", 1)));
}

#[test]
fn a_flag_that_a_peeked_token_took_comes_back() {
    let mut run = Script::new().tokens("/a/");
    run.lexer_mut().after_line_end = true;
    assert_eq!(run.peek(), Some(&Ok(("/".to_owned(), true))));
    run.begin(ScriptCondition::Regex).unwrap();
    assert_eq!(run.next(), Some(Ok(("/a/".to_owned(), true))));
}

lexer! {
    struct Counting { words: Counter = Counter(0) }
    type Token<'s> = &'s str;
    #[allow(unreachable_condition)]
    inclusive Other;

    r"[a-z]" => { self.words.0 += 1; lex.text() }
    r"[0-9]" => lex.text(),
    <Other> "12" => lex.text(),
}

#[test]
fn fields_that_cannot_be_cloned_make_it_an_error() {
    let peeked = || {
        let mut cursor = Counting::new().tokens("1a").cursor();
        cursor.begin(CountingCondition::Initial).unwrap();
        cursor.peek_nth(1);
        cursor
    };
    assert!(cannot_rewind(&peeked().begin(CountingCondition::Other).unwrap_err()));
    assert!(cannot_rewind(&peeked().end().unwrap_err()));
    let mut cursor = peeked();
    cursor.switch(CountingCondition::Other);
    assert!(cannot_rewind(&cursor.next().unwrap().unwrap_err()));
}

#[test]
fn but_only_if_a_peeked_action_has_used_them() {
    let mut cursor = Counting::new().tokens("a12b").cursor();
    cursor.peek_nth(2);
    cursor.next();
    cursor.begin(CountingCondition::Other).unwrap();
    assert_eq!(cursor.by_ref().collect::<Vec<_>>(), [Ok("12"), Ok("b")]);
    assert_eq!(cursor.state().words.0, 2);
}

#[test]
fn extras_are_restored_if_they_are_clone() {
    #[derive(Lex, Debug, PartialEq)]
    #[lexlane(extras = Vec<usize>, inclusive(Other), allow(unreachable_condition))]
    enum Token {
        #[regex("[a-z]", |lex| { let start = lex.span().start; lex.extras.push(start); lex.extras.len() })]
        Nth(usize),
    }
    let mut cursor = Token::lexer("abcd").cursor();
    cursor.peek_nth(2);
    cursor.next();
    cursor.switch(TokenCondition::Other);
    assert_eq!(cursor.state(), &[0]);
    assert!(cursor.map(Result::unwrap).eq([2, 3, 4].map(Token::Nth)));
}

#[test]
fn other_extras_make_it_an_error() {
    #[derive(Lex, Debug, PartialEq)]
    #[lexlane(extras = Counter, inclusive(Other), allow(unreachable_condition))]
    enum Token {
        #[regex("[a-z]", |lex| lex.extras.0 += 1)]
        Letter,
        #[regex("[0-9]")]
        Digit,
    }
    let mut cursor = Token::lexer("1a").cursor();
    cursor.peek();
    cursor.begin(TokenCondition::Other).unwrap();
    cursor.peek_nth(1);
    assert!(cannot_rewind(&cursor.end().unwrap_err()));

    let mut cursor = Token::lexer("a").cursor();
    cursor.peek();
    cursor.switch(TokenCondition::Other);
    assert!(cannot_rewind(&cursor.next().unwrap().unwrap_err()));
}

#[test]
fn what_is_kept_need_not_be_clone() {
    lexer! {
        struct Interning { #[lexlane(keep)] names: Counter = Counter(0) }
        type Token = usize;
        #[allow(unreachable_condition)]
        inclusive Other;
        r"[a-z]" => { self.names.0 += 1; self.names.0 }
    }
    #[derive(Lex, Debug, PartialEq)]
    #[lexlane(extras = Counter, keep_extras, inclusive(Other), allow(unreachable_condition))]
    enum Token {
        #[regex("[a-z]", |lex| { lex.extras.0 += 1; lex.extras.0 })]
        Nth(usize),
    }
    let mut cursor = Interning::new().tokens("ab").cursor();
    cursor.peek_nth(1);
    cursor.begin(InterningCondition::Other).unwrap();
    assert!(cursor.eq([Ok(3), Ok(4)]));

    let mut cursor = Token::lexer("ab").cursor();
    cursor.peek_nth(1);
    cursor.begin(TokenCondition::Other).unwrap();
    assert!(cursor.map(Result::unwrap).eq([3, 4].map(Token::Nth)));
}

#[test]
fn a_parser_writes_to_the_fields_as_they_were_before_it_peeked() {
    let mut cursor = Script::new().tokens("a/").cursor();
    cursor.peek_nth(1);
    cursor.state_mut().after_line_end = true;
    assert!(cursor.state().words.is_empty());
    assert_eq!(cursor.next(), Some(Ok(("a".to_owned(), true))));

    let mut run = Script::new().tokens("a/");
    run.peek();
    run.lexer_mut().after_line_end = true;
    assert_eq!(run.next(), Some(Ok(("a".to_owned(), true))));
    assert_eq!(run.lexer().words, ["a"]);
}

#[test]
fn rewinds_are_no_stalls() {
    lexer! {
        #[lexlane(max_stalls = 20)]
        struct Strings;
        type Token = usize;
        #[allow(unreachable_condition)]
        inclusive Inner;

        r"'[^']*'|\w" => lex.text().len(),
        <Inner> '!' => 0,
    }
    for len in [1, 30_000] {
        let input = format!("a'{}'b", "x".repeat(len));
        let mut cursor = Strings::new().tokens(&input).cursor();
        (0..70).for_each(|_| cursor.begin(StringsCondition::Inner).unwrap());
        cursor.next();
        for _ in 0..70 {
            cursor.peek();
            cursor.end().unwrap();
        }
        assert_eq!(cursor.collect::<Vec<_>>(), [Ok(len + 2), Ok(1)]);
    }
}

#[test]
fn lists_are_restored_after_appends_and_other_changes_in_any_order() {
    lexer! {
        #[derive(Clone)]
        struct Gathering { text: String = String::new(), lens: Vec<usize> = Vec::new() }
        type Token = u8;
        #[allow(unreachable_condition)]
        inclusive Other;

        r"[a-zé]" => self.text.push_str(lex.text()),
        '<' => { self.text.pop(); }
        '!' => { self.lens.push(self.text.len()); self.lens.swap(0, 1) }
        ';' => { self.lens.push(self.text.len()); 0 }
    }
    let items = ["é;", "b<<c;", "<d!e;", "fg;", "<<<;"];
    let input = items.concat();
    for taken in 0..items.len() {
        let mut expected = Gathering::new();
        expected.eval(&items[..taken].concat()).unwrap();
        let mut cursor = Gathering::new().tokens(&input).cursor();
        assert!(cursor.peek_nth(items.len() - 1).is_some());
        assert_eq!(cursor.by_ref().take(taken).count(), taken);
        for mut cursor in [cursor.clone(), cursor] {
            cursor.switch(GatheringCondition::Other);
            let Gathering { text, lens, .. } = cursor.state();
            assert_eq!((text, lens), (&expected.text, &expected.lens));
        }
    }
}

#[test]
fn extras_are_restored_after_appends_and_other_changes() {
    #[derive(Lex)]
    #[lexlane(extras = String, inclusive(Other), allow(unreachable_condition))]
    #[lexlane(skip("[a-z]", |lex| lex.extras.push_str(lex.slice())))]
    enum Token {
        #[token("^", |lex| lex.extras.make_ascii_uppercase())]
        #[token(";")]
        End,
    }
    for (taken, expected) in ["", "a", "AB", "ABc"].into_iter().enumerate() {
        let mut cursor = Token::lexer("a;b^c;d^").cursor();
        assert!(cursor.peek_nth(3).is_some());
        assert_eq!(cursor.by_ref().take(taken).count(), taken);
        cursor.switch(TokenCondition::Other);
        assert_eq!(cursor.state(), expected);
    }
}
