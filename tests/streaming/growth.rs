//! Time stays linear. Each input is so long that a rescan for each chunk would take hours.

use lexlane::lexer;

lexer! {
    struct Long {}
    type Token = usize;

    r#""[^"]*""# => lex.text().len(),
    r"<(?s:.)*?>" => lex.text().len(),
    r"(?<len>[0-9]+):" needs len.parse().unwrap() => lex.input(len.parse().unwrap()).len(),
    "%" => { while lex.input(1) == "é" {} lex.text().len() }
    "n" / !r" *\(" => 1,
    "p" / r" *;" => 1,
    r"[a-c]+" / !"ax" => lex.text().len(),
    ";" => lex.text().len(),
    r"r\.*" => reject!(),
    r"r\.*" => lex.text().len(),
    "m" => lex.more(),
    r" +" => (),
}

const LEN: usize = 400_000;

fn lengths(start: &str, unit: &str, end: &str) -> Vec<usize> {
    let (mut lexer, input) = (Long::new(), [start, &unit.repeat(LEN), end].concat());
    let mut lengths: Vec<_> = lexer.start("").collect();
    for chunk in input.as_bytes().chunks(5) {
        lengths.extend(lexer.continue_(chunk));
    }
    lengths.into_iter().chain(lexer.finish()).map(Result::unwrap).collect()
}

#[test]
fn a_long_token() {
    assert_eq!(lengths("\"", "é", "\""), [2 * LEN + 2]);
    assert_eq!(lengths("<", "\n", ">"), [LEN + 2]);
    assert_eq!(lengths("r", ".", ""), [LEN + 1]);
    assert_eq!(lengths("", "m", ";"), [LEN + 1]);
}

#[test]
fn a_long_wait() {
    assert_eq!(lengths(&format!("{LEN}:"), "é", ""), [2 * LEN]);
    assert_eq!(lengths("%", "é", ""), [2 * LEN + 1]);
}

#[test]
fn a_long_context() {
    assert_eq!(lengths("n", " ", ";"), [1, 1]);
    assert_eq!(lengths("p", " ", ";"), [1, 1]);
}

#[test]
fn a_long_token_with_a_negative_context_at_each_character() {
    assert_eq!(lengths("", "a", ""), [LEN]);
}

#[test]
fn a_long_token_that_begins_within_a_scan_that_failed() {
    lexer! {
        struct Overlap {}
        type Token = usize;
        r"\[a*\]" | "[" => lex.text().len(),
        r"[ab]+" / !"bx" => lex.text().len(),
    }
    let mut lexer = Overlap::new();
    assert_eq!(lexer.start(&format!("[{}b", "a".repeat(1000))).count(), 1);
    for _ in 0..LEN / 4 {
        assert_eq!(lexer.continue_("b").count(), 0);
    }
    assert_eq!(lexer.finish().collect::<Vec<_>>(), [Ok(1001 + LEN / 4)]);
}

#[test]
fn chunks_that_pile_up_unread() {
    let mut lexer = Long::new();
    lexer.start("");
    for _ in 0..LEN / 4 {
        assert_eq!(lexer.continue_(";;;;").next(), Some(Ok(1)));
    }
    assert_eq!(lexer.finish().count(), LEN / 4 * 3);
}
