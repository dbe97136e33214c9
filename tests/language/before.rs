//! The block `before` runs ahead of the action of each rule with a pattern.

use lexlane::lexer;

lexer! {
    struct Log { seen: Vec<String> = Vec::new() }
    type Token = u8;

    before { self.seen.push(lex.text().to_owned()) }

    "if" if lex.column() == 1 => 0,
    "re" => reject!(),
    r"[a-z]+" => 1,
    '\\' => { lex.input(1); 2 }
    r"[ \n]+" => (),
    '!' => Err("bad"),
    indent | dedent => 3,
    ';' | eof => 4,
}

/// The texts that the block has seen, which must be the same a byte at a time.
#[track_caller]
fn seen(input: &str) -> Vec<String> {
    let (mut whole, mut pieces) = (Log::new().tokens(input), Log::new());
    whole.by_ref().for_each(drop);
    pieces.start("").for_each(drop);
    input.bytes().for_each(|byte| pieces.continue_(&[byte]).for_each(drop));
    pieces.finish().for_each(drop);
    assert_eq!(pieces.seen, whole.lexer().seen);
    pieces.seen
}

#[test]
fn it_sees_constant_tokens_skips_and_failing_actions() {
    assert_eq!(seen("ab  c!"), ["ab", "  ", "c", "!"]);
}

#[test]
fn it_runs_after_the_guard_and_for_each_action_that_rejects() {
    assert_eq!(seen("if if"), ["if", " ", "if"]);
    assert_eq!(seen("re"), ["re", "re"]);
}

#[test]
fn it_runs_once_for_an_action_that_waits_for_input() {
    assert_eq!(seen("\\éa"), ["\\", "a"]);
}

#[test]
fn it_does_not_run_for_unmatched_text_or_rules_without_a_pattern() {
    assert_eq!(seen("a?\n b;"), ["a", "\n ", "b", ";"]);
}

#[test]
fn actions_see_what_it_has_done() {
    lexer! {
        struct Counted { matches: usize = 0 }
        type Token = (usize, bool);
        inclusive Late;

        before {
            self.matches += 1;
            if self.matches == 3 { lex.switch(Late) }
        }
        'a' => (self.matches, lex.condition() == Late),
        _ => (),
    }
    assert_eq!(kinds!(Counted::new(), "a?aa"), "(1, false) (3, true) (4, true)");
}
