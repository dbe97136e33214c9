//! Patterns that are not trusted: each compiles or is refused, on a small stack.

use lexer_compiler::automaton::{Cause, TooLarge, compile};
use lexer_compiler::grammar::{Condition, ConditionId, Context, Grammar, Options, RuleId, Trigger};
use lexer_compiler::pattern::{self, Budget, Case, Flags, Lack, parse_within};

use crate::grammar;
use crate::regexes::Draw;

fn of_regexes(regexes: &[impl AsRef<str>], max_states: Option<usize>) -> Grammar {
    let parse = |regex: &_| pattern::parse(AsRef::as_ref(regex), Flags::of_lexer(true)).unwrap();
    grammar(regexes.iter().map(parse), Options { max_states, ..Options::DEFAULT })
}

fn of_words(words: impl Iterator<Item = String>) -> Grammar {
    let literal = |word: String| pattern::literal(word.as_bytes(), Flags::of_lexer(true)).unwrap();
    grammar(words.map(literal), Options::DEFAULT)
}

fn refusal(grammar: &Grammar) -> (u16, Cause) {
    let TooLarge { rule, cause, .. } = compile(grammar).map(|words| words.len()).unwrap_err();
    (rule.0, cause)
}

fn han(number: usize) -> char {
    char::from_u32(0x2_0000 + number as u32).unwrap()
}

#[test]
fn costly_regexes_are_refused_before_they_are_translated() {
    let members: String = (0..30_000).map(|number| han(2 * number)).collect();
    let branches: Vec<_> = (0..30_000).map(|number| format!("[a{}]", han(2 * number))).collect();
    for regex in [
        "a".repeat(3 << 20),
        r"\w".repeat(20_000),
        format!("(?i){}", r"[\x00-\x{10FFFF}]".repeat(300)),
        format!("(?i){}", r"\p{Any}".repeat(300)),
        format!("[{members}]"),
        branches.join("|"),
        format!("{}{}{}", "[^".repeat(200), r"\w".repeat(100), "]".repeat(200)),
    ] {
        let mistake = pattern::parse(&regex, Flags::of_lexer(true)).unwrap_err();
        assert!(mistake.text.contains("too much work"), "{}", mistake.show(&regex, |_| ""));
    }
}

#[test]
fn patterns_can_share_one_budget() {
    let (mut budget, regex) = (Budget::default(), format!("(?x)a#{}", " ".repeat(50_000)));
    let parsed =
        (0..100).take_while(|_| parse_within(&regex, Flags::of_lexer(true), &mut budget).is_ok());
    assert!((20..60).contains(&parsed.count()));
}

#[test]
fn nesting_fits_a_small_stack_or_is_refused() {
    let forms = [
        ("(", ")"),
        ("(a|", ")"),
        ("(?:b|a", "c)*"),
        ("(?:ab|a.", ")?"),
        ("", "+"),
        ("[^", "]"),
        ("[a&&", "]"),
    ];
    let run = move || {
        for (open, close) in forms {
            let nest = |depth: usize| format!("{}x{}", open.repeat(depth), close.repeat(depth));
            let flags = Flags { case: Case::AnyAscii, ..Flags::of_lexer(true) };
            assert!(pattern::parse(&nest(20_000), flags).is_err());
            let deepest = [250, 249, 125, 124, 83, 82, 62, 50]
                .into_iter()
                .find_map(|depth| pattern::parse(&nest(depth), flags).ok());
            let deepest = deepest.unwrap();
            let mut grammar =
                grammar([deepest.clone()], Options { max_states: Some(500), ..Options::DEFAULT });
            grammar.rules[0].trigger = Trigger::Pattern(deepest.clone(), Context::Before(deepest));
            assert!(
                compile(&grammar)
                    .map_or_else(|error| error.rule == RuleId(0), |words| !words.is_empty())
            );
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn a_large_count_names_its_rule() {
    for regex in [
        "a{4294967295}",
        r"\w{400000,900000}",
        "((a{99}){99}){99}",
        "(a|b)*a(a|b){18}",
        r"\w{5000}",
    ] {
        assert_eq!(
            refusal(&of_regexes(&["if", regex, "[0-9]{1,9}"], Some(1000))),
            (1, Cause::Count),
            "{regex}"
        );
    }
    assert!(compile(&of_regexes(&["a(((){99999}){99999}){99999}"], None)).is_ok());
}

#[test]
fn rules_that_multiply_name_each_other() {
    let filters = ('a'..='l').map(|letter| format!(".*{letter}.*{}", letter.to_ascii_uppercase()));
    let mut regexes: Vec<_> = ["otherwise".to_owned()].into_iter().chain(filters).collect();
    let (rule, cause) = refusal(&of_regexes(&regexes, Some(500)));
    assert!(
        rule > 0
            && matches!(cause, Cause::Overlap { other: Some(RuleId(other)) } if other > 0 && other != rule),
        "{rule}: {cause:?}"
    );
    regexes[0] = regexes[1..].join("|");
    assert_eq!(refusal(&of_regexes(&regexes[..1], Some(500))), (0, Cause::Overlap { other: None }));
}

#[test]
fn the_condition_that_took_the_room_is_blamed() {
    let mut grammar = of_regexes(&["a{95}", "0123456789"], Some(100));
    grammar.conditions.push(Condition { name: "Later".into(), is_exclusive: true });
    grammar.rules[1].conditions[0].0 = 1;
    assert_eq!(refusal(&grammar), (0, Cause::Count));
}

#[test]
fn conditions_that_share_a_rule_count_with_their_minimal_automata() {
    let shared = |regex: &str| {
        let mut grammar = of_regexes(&[regex], Some(100));
        for id in 1..3 {
            grammar.conditions.push(Condition { name: format!("C{id}"), is_exclusive: true });
            grammar.rules[0].conditions.push(ConditionId(id));
        }
        grammar
    };
    // Each has about 60 states, and only those of the first merge.
    assert!(compile(&shared("ax{19}|bx{19}|cx{19}")).is_ok());
    assert_eq!(refusal(&shared("ax{19}|by{19}|cz{19}")), (0, Cause::Count));
}

#[test]
fn key_words_bring_their_own_room() {
    let mut draw = Draw(0);
    let mut word = move |_| (0..30).map(|_| draw.pick(&["a", "b"])).collect();
    let mut grammar = of_words((0..1100).map(&mut word));
    assert!(compile(&grammar).is_ok());
    grammar.options.max_states = Some(Options::USUAL_STATES);
    assert_eq!(refusal(&grammar).1, Cause::Size);
}

#[test]
fn too_many_rules_or_classes_are_refused() {
    let many = of_words((0..=Grammar::MOST_RULES).map(|_| "a".into()));
    assert_eq!(refusal(&many), (Grammar::MOST_RULES as u16, Cause::Size));
    for count in [4000, 17_000] {
        assert_eq!(
            refusal(&of_words((0..count).map(|number| han(number).into()))).1,
            Cause::Classes
        );
    }
}

#[test]
fn no_text_makes_it_panic() {
    let pieces = [
        "a", "é", "(", ")", "(?x)", "(?-u)", "(?i:", "(?-R)", "[", "[^", "]", "{", "}", "{2}",
        "{-}", "{b}", "*", "?", "|", "\\", r"\2", r"\xFF", r"\p{", r"\b", r"\<", "0", ".", "^",
        "$", "#", "\n", "\"", "/", "&&", "-",
    ];
    let mut compiled = 0;
    for seed in 0..6000 {
        let (mut draw, is_text) = (Draw(seed), seed % 2 == 0);
        let regex: String = (0..draw.below(8)).map(|_| draw.pick(&pieces)).collect();
        assert!(pattern::references(&regex).into_iter().all(|range| regex[range].ends_with('}')));
        assert!(
            lexer_compiler::lint::flex_syntax(&regex, is_text)
                .is_none_or(|text| text.contains("flex"))
        );
        let case = [Case::Exact, Case::Any, Case::AnyAscii][draw.below(3)];
        match pattern::parse(&regex, Flags { case, ..Flags::of_lexer(is_text) }) {
            Ok(hir) if seed % 10 < 2 => {
                compiled += usize::from(
                    compile(&grammar([hir], Options { is_text, ..Options::DEFAULT })).is_ok(),
                );
            }
            Ok(_) => {}
            Err(mistake) => assert!(mistake.show(&regex, |_: Lack| "").contains('^')),
        }
    }
    assert!(compiled > 200, "{compiled}");
}
