//! Grammars and inputs that defeat a scanner's guesses.

use super::inputs::*;
use crate::contender::{Contender, Grammar, LEXER, Role, Tool};
use crate::input::Cut;
use crate::row::Row;

pub fn rows() -> Vec<Row> {
    let usual = |grammar: Grammar, input| {
        grammar.lexer().in_role("a tenth of usual", Role::TenthOfUsual(input))
    };
    let against_flex = |grammar: Grammar| [grammar.lexer(), grammar.flex()];
    // Where flex lacks the feature, rules without it still check the tokens.
    let against_usual = |grammar: Grammar, input| {
        [grammar.lexer(), usual(grammar, input), grammar.flex().in_role("flex", Role::Witness)]
    };
    // flex takes quadratic time on these, so that it alone would be no bar.
    let against_both =
        |grammar: Grammar, input| [grammar.lexer(), grammar.flex(), usual(grammar, input)];

    let [lazy, word_in_line, lua, markdown, numbers] =
        ["lazy", "word-in-line", "long-comments", "markdown", "numbers"].map(Grammar::plain);

    let pushing = [
        Contender::new(LEXER, Tool::Lexlane, &["lexers/push-text/lexer.rs"]),
        Contender::new("flex -Cfa", Tool::Flex("-Cfa"), &["lexers/push-text/scanner.l"]),
    ];
    let words = Grammar { job: "read-past-errors", ..Grammar::plain("latin-1") };
    let unclosed = ZSTD.cut(Cut::StartWithout(&["*/"]));
    let strays = CHANGELOG.cut(Cut::StartWithout(&[">", "]"]));
    vec![
        Row::race("cliff/lazy", 1.0, unclosed, against_usual(lazy, ZSTD)),
        Row::race("cliff/word-in-line", 1.0, CHANGELOG, against_flex(word_in_line)),
        Row::race("cliff/push-text", 1.0, CHANGELOG, pushing),
        Row::race("cliff/long-line", 1.0, LUA_LINE, against_both(lua, PROSODY)),
        Row::race("cliff/markdown", 1.0, strays, against_both(markdown, CHANGELOG)),
        Row::race("cliff/latin-1", 1.0, FRENCH.cut(Cut::Latin1), against_usual(words, FRENCH)),
        Row::race("cliff/errors", 1.0, CHANGELOG, against_flex(numbers)),
    ]
}
