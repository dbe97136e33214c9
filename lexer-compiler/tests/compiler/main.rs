//! The compiler, called as a program calls it.

mod engines;
mod limits;
mod regexes;

use lexer_compiler::grammar::{Condition, ConditionId, Context, Grammar, Options, Rule, Trigger};
use regex_syntax::hir::Hir;

/// A grammar with one condition, whose rules rank in the order of `patterns`.
fn grammar(patterns: impl IntoIterator<Item = Hir>, options: Options) -> Grammar {
    let rule = |(rank, pattern)| {
        Rule::new(Trigger::Pattern(pattern, Context::None), vec![ConditionId::INITIAL], rank)
    };
    Grammar {
        options,
        conditions: vec![Condition::initial()],
        rules: (0..).zip(patterns).map(rule).collect(),
    }
}
