//! What each method of a builder and of a rule means.

use lexlane::dynamic::{Builder, eof, literal, other, regex};

use super::listing;

#[test]
fn the_longest_match_wins_and_then_the_earliest_rule_whatever_its_action() {
    let mut rules = Builder::new();
    rules.token(other(), '?');
    rules.token(literal("if"), 'k').reset();
    rules.skip(literal("um"));
    rules.token(regex("[a-z]+"), 'w');
    rules.token(literal("is"), 'x');
    rules.skip(literal(" "));
    assert_eq!(listing(&rules.build().unwrap(), "if iffy um is a+"), "k:if w:iffy w:is w:a ?:+");
    assert_eq!(listing(&rules.first_match().build().unwrap(), "iffy +"), "k:if w:fy ?:+");
}

#[test]
fn a_literal_is_no_regex() {
    let mut rules = Builder::new();
    rules.token(literal("a+"), 'l');
    assert_eq!(listing(&rules.build().unwrap(), "a+a"), "l:a+ <1:3: unexpected character 'a'>");
}

#[test]
fn a_grammar_without_rules_reports_each_character() {
    let grammar = Builder::new().build().unwrap();
    assert_eq!(listing(&grammar, "é"), "<1:1: unexpected character 'é'>");
    assert_eq!(listing(&grammar, ""), "");
}

#[test]
fn case_can_be_ignored_for_all_letters_or_for_ascii() {
    let mut rules = Builder::new();
    rules.token(literal("is"), 'l');
    rules.token(regex("as+"), 'r');
    rules.skip(other());
    let kinds = |rules: &Builder<char>| rules.build().unwrap().eval("is IS iſ AS aſ").unwrap();
    assert_eq!(kinds(&rules), ['l']);
    assert_eq!(kinds(rules.ignore_ascii_case()), ['l', 'l', 'r']);
    assert_eq!(kinds(rules.ignore_case()), ['l', 'l', 'l', 'r', 'r']);
}

#[test]
fn bytes_need_not_be_text() {
    let mut rules = Builder::bytes();
    rules.token(literal(b"\xFF\0"), 'l');
    rules.token(regex(r"[\x80-\xFE]+"), 'h');
    rules.token(regex(r"\w+"), 'w');
    assert_eq!(
        listing(&rules.build().unwrap(), b"\xFF\0a\xC3\xA9\xFF"),
        r"l:\xff\x00 w:a h:\xc3\xa9 <1:6: unexpected byte b'\xff'>"
    );
}

#[test]
fn lines_end_alike_however_a_file_was_saved() {
    let mut rules = Builder::new();
    rules.token(regex("^#.*"), 'c');
    rules.token(regex(";.*"), 's').before(literal("\n"));
    rules.skip(literal("\n"));
    let grammar = rules.build().unwrap();
    for input in ["#a\n#b\n", "#a\r\n#b\r\n", "\u{FEFF}#a\n#b"] {
        assert_eq!(listing(&grammar, input), "c:#a c:#b");
    }
    assert_eq!(grammar.eval(";a\r\n").unwrap(), ['s']);
}

#[test]
fn a_context_stays_in_the_input() {
    let mut rules = Builder::new();
    rules.token(regex("[a-z]+"), 'f').before(regex(r" *\("));
    rules.token(regex("[a-z]+"), 'v');
    rules.token(regex("[0-9]+"), 'n').not_before(regex("[0-9%]"));
    rules.token(literal("("), 'p');
    rules.skip(other());
    assert_eq!(listing(&rules.build().unwrap(), "tax (sum, 12%, 30)"), "f:tax p:( v:sum n:30");
}

#[test]
fn an_empty_pattern_acts_before_its_context() {
    let mut rules = Builder::new();
    rules.exclusive("Margin");
    rules.skip(literal("\n")).begin("Margin");
    rules.token(literal(""), 'm').within(["Margin"]).before(regex("[^ ]")).end();
    rules.token(regex("[a-z]"), 'w');
    rules.skip(literal(" ")).everywhere();
    assert_eq!(listing(&rules.build().unwrap(), "a\n  b"), "w:a m: w:b");
}

#[test]
fn an_empty_pattern_that_changes_nothing_ends_at_the_limit() {
    for kind in [None, Some('e')] {
        let mut rules = Builder::new();
        match kind {
            Some(kind) => rules.token(literal(""), kind),
            None => rules.skip(literal("")),
        }
        .before(literal("a"));
        let grammar = rules.max_stalls(5).build().unwrap();
        let items: Vec<_> = grammar.tokens("a").take(100).collect();
        let error = items.last().unwrap().as_ref().unwrap_err();
        assert_eq!(*error.kind(), lexlane::ErrorKind::Limit(lexlane::Limit::MaxStalls, 5));
    }
}

#[test]
fn a_rule_is_active_in_the_conditions_of_its_scope() {
    let mut rules = Builder::new();
    rules.token(literal("i"), '>').everywhere().switch("In");
    rules.token(literal("x"), '>').everywhere().switch("Ex");
    rules.token(literal("a"), 'a');
    rules.token(literal("b"), 'b').within(["Ex", "Initial", "Ex"]);
    rules.skip(other()).everywhere();
    let grammar = rules.inclusive("In").exclusive("Ex").build().unwrap();
    assert_eq!(listing(&grammar, "abiabxab"), "a:a b:b >:i a:a >:x b:b");
}

#[test]
fn steps_change_the_stack_in_their_order() {
    let mut rules = Builder::new();
    rules.inclusive("A").inclusive("B");
    rules.skip(literal("(")).begin("A").begin("B");
    rules.skip(literal("n")).nest();
    rules.skip(literal(")")).end();
    rules.skip(literal("r")).reset();
    for (condition, kind) in [("Initial", 'I'), ("A", 'A'), ("B", 'B')] {
        rules.token(literal("."), kind).within([condition]);
    }
    let grammar = rules.build().unwrap();
    assert_eq!(String::from_iter(grammar.eval("(.).n.).).(r.").unwrap()), "BAAAII");
    let stray = "<1:3: `end` has no condition to leave: no `begin` is open> I:.";
    assert_eq!(listing(&grammar, "(r)."), stray);
}

#[test]
fn an_open_condition_is_an_error_unless_it_has_a_rule_for_the_end() {
    let mut rules = Builder::new();
    rules.exclusive("Te\x1bxt");
    rules.skip(literal("'")).begin("Te\x1bxt");
    rules.skip(other()).everywhere();
    let error = rules.build().unwrap().eval("a\n 'b").unwrap_err();
    assert_eq!(error.to_string(), r"2:2: the input ends inside `Te\u{1b}xt`, which begins here");
    assert_eq!(error.into_kind(), lexlane::ErrorKind::UnclosedDynamic("Te\x1bxt".into()));
    rules.token(eof(), '0').everywhere().reject();
    rules.token(eof(), '1').everywhere();
    rules.token(eof(), '2').everywhere();
    assert_eq!(listing(&rules.build().unwrap(), "a 'b"), "0: 1:");
}

#[test]
fn steps_move_the_cursor() {
    let mut rules = Builder::new();
    rules.skip(literal("@")).more();
    rules.token(literal("abc"), 'l').emit('e').less(1);
    rules.token(literal("xyz"), 'u').unput(1);
    rules.token(literal("!"), 's').stop();
    rules.token(other(), 'o');
    let grammar = rules.build().unwrap();
    assert_eq!(listing(&grammar, "@.abcxyz!a"), "o:@. e:abc l:a o:b o:c u:xy o:z s:!");
}

#[test]
fn a_rule_that_rejects_gives_its_token_first() {
    let mut rules = Builder::new();
    for word in ["he", "she", "hers"] {
        rules.token(literal(word), 'w').reject();
    }
    rules.skip(other());
    assert_eq!(listing(&rules.build().unwrap(), "ushers"), "w:she w:hers w:he");
}
