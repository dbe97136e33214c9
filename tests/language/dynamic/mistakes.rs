//! Rules that make no grammar.

use lexlane::dynamic::{BuildError, Builder, Part, eof, literal, regex};

/// The error for what `add` adds after one good rule.
fn refusal(add: impl FnOnce(&mut Builder<()>)) -> BuildError {
    let mut rules = Builder::new();
    rules.token(literal("good"), ());
    add(&mut rules);
    rules.build().unwrap_err()
}

fn message(add: impl FnOnce(&mut Builder<()>)) -> String {
    refusal(add).to_string()
}

#[test]
fn a_mistake_in_a_regex_names_the_rule_and_the_place() {
    let error = refusal(|rules| _ = rules.skip(regex("é[z-a]")));
    assert_eq!((error.rule(), error.place()), (Some(1), Some((Part::Pattern, 3..6))));
    assert_eq!(error.to_string(), format!("rule 2: {}", error.message()));
    assert_eq!(error.message().lines().skip(1).collect::<Vec<_>>(), ["    é[z-a]", "      ^^^"]);

    let error = refusal(|rules| _ = rules.skip(regex("a")).before(regex("b)")).label("c.toml:7"));
    assert_eq!(error.place(), Some((Part::Context, 1..2)));
    assert!(error.to_string().starts_with("c.toml:7, in its context: this regex"), "{error}");
}

#[test]
fn what_a_regex_cannot_do_gets_the_builders_way() {
    assert!(message(|rules| _ = rules.skip(regex("a(?=b)"))).ends_with("with `before`"));
    assert!(message(|rules| _ = rules.skip(regex("a(?!b)"))).ends_with("with `not_before`"));
    for pattern in [regex(r"(?-u:\xFF)"), literal(b"\xFF")] {
        assert!(message(|rules| _ = rules.skip(pattern)).ends_with("for bytes can match it"));
    }
}

#[test]
fn a_rule_that_cannot_work_is_refused() {
    let starts = |start: &str, message: String| assert!(message.starts_with(start), "{message}");
    starts("rule 2: the pattern is empty", message(|rules| _ = rules.skip(regex("(?:)"))));
    starts("rule 2: `eof` takes no", message(|rules| _ = rules.skip(eof()).before(regex("a"))));
    starts("rule 2: `eof` takes no", message(|rules| _ = rules.skip(regex("a")).before(eof())));
    starts("rule 2: its list of", message(|rules| _ = rules.skip(regex("a")).within([""; 0])));
}

#[test]
fn conditions_are_declared_once() {
    assert_eq!(
        message(|rules| _ = rules.exclusive("Comment").skip(regex("a")).begin("Coment")),
        "rule 2: there is no condition `Coment`; did you mean `Comment`?"
    );
    assert_eq!(
        message(|rules| _ = rules.skip(regex("a")).within(["Text"])),
        "rule 2: there is no condition `Text`; declare it"
    );
    let twice = refusal(|rules| _ = rules.exclusive("A").inclusive("A"));
    assert_eq!((twice.rule(), twice.message()), (None, "the condition `A` is declared twice"));
    assert!(message(|rules| _ = rules.inclusive("Initial")).starts_with("`Initial` always"));
}

#[test]
fn text_from_the_rules_cannot_steer_a_terminal() {
    const CLEAR: &str = "\x1b[2J\u{202E}";
    for message in [
        message(|rules| _ = rules.skip(regex(format!("{CLEAR}(")))),
        message(|rules| _ = rules.skip(regex("(")).label(CLEAR)),
        message(|rules| _ = rules.skip(regex("a")).switch(CLEAR)),
        message(|rules| _ = rules.exclusive(CLEAR).exclusive(CLEAR)),
        message(|rules| _ = rules.exclusive(CLEAR.repeat(1000))),
    ] {
        assert!(message.contains(r"\u{1b}[2J\u{202e}"), "{message:?}");
        assert!(!message.contains(['\x1b', '\u{202E}']) && message.len() < 1000, "{message:?}");
    }
}

#[test]
fn too_many_states_are_blamed_on_the_rule_that_adds_them() {
    let error = refusal(|rules| {
        rules.max_states(500).skip(regex("(a|b)*a(a|b){18}"));
        rules.token(literal("later"), ());
    });
    assert!(error.to_string().starts_with("rule 2: the automaton passes its limit of 500 states"));
    assert!(error.message().ends_with("or raise `max_states`"), "{error}");
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let has = |part: &str, message: String| assert!(message.contains(part), "{message}");
    let declare = |rules: &mut Builder<()>, count: usize| {
        (0..count).for_each(|number| _ = rules.inclusive(number.to_string()));
    };
    let add = |rules: &mut Builder<()>, count, pattern: &str| {
        (0..count).for_each(|_| _ = rules.skip(regex(pattern)));
    };
    has("rule 20001: a grammar can have at most 20000", message(|rules| add(rules, 20_000, "a")));
    has("at most 4096 conditions", message(|rules| declare(rules, 4096)));
    has("too long to compile", message(|rules| _ = rules.skip(literal("a".repeat(1 << 20)))));
    has("rule 2: the automaton is too large", message(|rules| add(rules, 1, "a{9999}{9999}")));
    has("nested", message(|rules| add(rules, 1, &("(".repeat(9999) + &")".repeat(9999)))));
    let crowded = message(|rules| {
        declare(rules, 4095);
        add(rules, 1000, "a");
    });
    has("rule 513: counted once in each condition", crowded);
}

#[test]
fn all_regexes_share_one_budget() {
    let costly = regex(r"\p{Greek}".repeat(1000));
    let error = refusal(|rules| (0..100).for_each(|_| _ = rules.skip(costly.clone())));
    assert!(error.message().contains("too much work") && error.rule() > Some(2), "{error}");
}
