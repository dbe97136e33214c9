//! An edit costs the same at any size, and a document holds little.

use lexlane::{Document, lexer};

use crate::cost::measure;

lexer! {
    #[derive(Clone, PartialEq)]
    struct Script;
    type Token = u8;
    exclusive Quoted;

    indent => 1,
    dedent => 2,
    r"\w+" => 3,
    r"/\*(?s:.)*?\*/" => 4,
    r"[/*]" => 5,
    '"' => lex.begin(Quoted),
    <Quoted> '"' => { lex.close(); 6 }
    <Quoted> _ => (),
    r"\s+" => (),
}

const BLOCK: &str = "if a\n    b \"text\" c\n    /* note */ d\n";

/// The steps of typing each of `keys` in the middle of so many blocks, and of lexing the text near it.
fn steps_of_typing(blocks: usize, keys: &str) -> Vec<usize> {
    let mut text = BLOCK.repeat(blocks);
    let mut document = Document::new(Script::new(), &text);
    let places = blocks / 2 * BLOCK.len() + 3..;
    Vec::from_iter(places.zip(keys.chars()).map(|(at, key)| {
        text.insert(at, key);
        let (count, cost) = measure(|| {
            document.edit(&text, at..at, 1);
            document.tokens(&text, at - 20..at + 20).count()
        });
        assert!(count > 0);
        cost.steps
    }))
}

#[test]
fn an_edit_takes_few_steps_at_any_size() {
    for blocks in [3000, 30_000] {
        let steps = steps_of_typing(blocks, "xy \nz");
        assert!(steps.iter().all(|&steps| steps < 30_000), "{blocks}: {steps:?}");
    }
}

#[test]
fn an_edit_that_changes_all_that_follows_does_bounded_work() {
    let steps = steps_of_typing(60_000, "\"ab\"c");
    assert!(steps.iter().all(|&steps| steps < 300_000), "{steps:?}");
}

#[test]
fn scans_that_run_to_the_end_are_not_repeated_for_each_checkpoint() {
    let steps = [10_000, 80_000].map(|count| {
        let text = "/* a\n".repeat(count);
        measure(|| Document::new(Script::new(), &text).line_count()).1.steps
    });
    assert!(steps[1] < 16 * steps[0], "{steps:?}");
}

#[test]
fn a_document_holds_a_few_percent_of_its_text() {
    let text = BLOCK.repeat(30_000);
    // The first run of a thread leaves it a cache.
    drop(Document::new(Script::new(), &text));
    let (_document, cost) = measure(|| Document::new(Script::new(), &text));
    assert!(cost.held < text.len() * 7 / 100, "{} of {}", cost.held, text.len());
}

#[test]
fn a_checkpoint_in_the_usual_state_allocates_nothing() {
    let text = "a\n  b\n    c \"d\"\ne";
    let mut run = Script::new().tokens(text);
    while run.next().is_some() {
        let (checkpoint, cost) = measure(|| run.checkpoint());
        assert!(checkpoint.is_some() && cost.allocated == 0, "{:?}", run.span());
    }
}
