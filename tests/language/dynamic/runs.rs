//! The ways to run a grammar, and its lifetime.

use std::fmt::Write;
use std::sync::Arc;
use std::thread;

use lexlane::dynamic::{Builder, Condition, Grammar, literal, other, regex};
use lexlane::{Batch, Cursor, Document, ErrorKind, Limit};

lexlane::lexer! {
    struct Script;
    type Token = char;
    exclusive Text;

    r"[a-z]+" => 'w',
    r"[0-9]+" => 'n',
    r"\s+" => (),
    '"' => { lex.begin(Text); '<' }
    <Text> '"' => { lex.end(); '>' }
    <Text> r#"[^"]+"# => 't',
}

fn script() -> Builder<char> {
    let mut rules = Builder::new();
    rules.exclusive("Text");
    rules.token(regex("[a-z]+"), 'w');
    rules.token(regex("[0-9]+"), 'n');
    rules.skip(regex(r"\s+"));
    rules.token(literal("\""), '<').begin("Text");
    rules.token(literal("\""), '>').within(["Text"]).end();
    rules.token(regex("[^\"]+"), 't').within(["Text"]);
    rules
}

fn long_input() -> String {
    (0..3000).fold(String::new(), |mut text, line| {
        writeln!(text, "say {} \"é {line}\"{}", line * line, ["", " ?"][line % 2]).unwrap();
        text
    })
}

#[test]
fn long_input_gives_the_items_of_the_macro_one_by_one_and_in_batches() {
    let (grammar, input) = (script().build().unwrap(), long_input());
    let expected: Vec<_> = Script::new().tokens(&input).spanned().collect();
    assert_eq!(grammar.tokens(&input).spanned().collect::<Vec<_>>(), expected);
    assert_eq!(grammar.read(input.as_bytes()).spanned().collect::<Vec<_>>(), expected);

    let (mut run, mut batch, mut kinds) =
        (grammar.tokens(&input), Batch::new(), Vec::<char>::new());
    while run.fill(&mut batch, 1000) > 0 {
        kinds.extend(batch.tokens());
    }
    assert!(kinds.into_iter().eq(expected.into_iter().filter_map(|(item, _)| item.ok())));
}

#[test]
fn a_parser_can_set_the_condition_after_it_has_peeked_past_a_change() {
    let grammar = script().build().unwrap();
    let text = grammar.condition("Text").unwrap();
    assert_eq!((grammar.condition_name(text), grammar.condition("text")), ("Text", None));
    let input = "a \"b\" c ".repeat(100);
    let mut cursor = Cursor::new(grammar.tokens(&input));
    assert_eq!(cursor.next(), Some(Ok('w')));
    assert_eq!(cursor.peek_nth(1), Some(&Ok('t')));
    assert_eq!(cursor.condition(), Condition::INITIAL);
    cursor.begin(text).unwrap();
    let kinds = [(); 4].map(|()| cursor.next().unwrap().unwrap());
    assert_eq!(kinds, ['t', '>', 'w', '<']);
}

#[test]
fn a_run_goes_on_from_each_checkpoint() {
    let (grammar, text) = (script().build().unwrap(), "a \"b 1\" 2");
    let (mut run, mut items, mut saved) = (grammar.tokens(text), Vec::new(), Vec::new());
    while let Some(item) = run.next() {
        items.push((item, run.span()));
        saved.push(run.checkpoint().unwrap());
    }
    for (taken, checkpoint) in saved.iter().enumerate() {
        let rest = checkpoint.resume(text, items[taken].1.end).spanned();
        assert_eq!(rest.collect::<Vec<_>>(), items[taken + 1..]);
    }
    let is_outside = saved.iter().map(|checkpoint| *checkpoint == saved[0]);
    assert!(is_outside.eq([true, false, false, true, true]));
}

#[test]
fn a_document_lexes_again_only_what_an_edit_changes() {
    let (grammar, mut text) = (script().build().unwrap(), long_input());
    let mut document = Document::new(grammar.lexer(), &text);
    for (new, is_local) in [("12 ", true), ("\"", false)] {
        let at = text.find("say 4000000").unwrap();
        text.insert_str(at, new);
        assert_eq!(document.edit(&text, at..at, new.len()).len() < 8192, is_local);
        let items: Vec<_> = document.tokens(&text, 0..text.len()).collect();
        assert_eq!(items, grammar.tokens(&text).spanned().collect::<Vec<_>>());
    }
}

#[test]
fn a_clone_of_a_lexer_goes_on_by_itself() {
    let (grammar, twin) = (script().build().unwrap(), script().build().unwrap());
    assert_ne!(grammar.lexer(), twin.lexer());
    let mut lexer = grammar.lexer();
    assert_eq!(lexer.start("a \"b").count(), 2);
    let mut clone = lexer.clone();
    assert!(clone == lexer && clone != grammar.lexer());
    assert!(lexer.continue_reading(&b"\" 1 "[..]).eq([Ok('t'), Ok('>'), Ok('n')]));
    assert_eq!(clone.finish().map(Result::ok).collect::<Vec<_>>(), [Some('t'), None]);
}

#[test]
fn threads_share_a_grammar_and_the_last_one_drops_its_kinds() {
    let kind = Arc::new(7);
    let mut rules = Builder::new();
    rules.token(regex("[a-z]+"), kind.clone());
    rules.skip(other());
    let grammar = Arc::new(rules.build().unwrap());
    drop(rules);
    let count =
        |grammar: Arc<Grammar<_>>| thread::spawn(move || grammar.tokens(&long_input()).count());
    let threads = [count(grammar.clone()), count(grammar)];
    assert_eq!(threads.map(|thread| thread.join().unwrap()), [3000; 2]);
    assert_eq!(Arc::strong_count(&kind), 1);
}

#[test]
fn a_grammar_in_the_memory_of_a_dropped_one_has_its_own_tokens() {
    let input = "abc ".repeat(500);
    for letter in ["a", "b", "c", "a"] {
        let mut rules = Builder::new();
        rules.token(literal(letter), ());
        rules.skip(other());
        let grammar = rules.build().unwrap();
        let mut run = grammar.tokens(&input);
        for _ in 0..300 {
            assert_eq!((run.next(), run.slice()), (Some(Ok(())), letter));
        }
    }
}

#[test]
fn the_limits_of_a_run_can_be_set() {
    let grammar = script().max_condition_depth(1).max_token_len(100).build().unwrap();
    let error = grammar.eval("\"").unwrap_err();
    assert_eq!(*error.kind(), ErrorKind::Limit(Limit::MaxConditionDepth, 1));
    let error = grammar.read(std::io::repeat(b'a')).next().unwrap().unwrap_err();
    assert_eq!(*error.kind(), ErrorKind::Limit(Limit::MaxTokenLen, 100));
}
