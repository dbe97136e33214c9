//! Rows that give every generator the same table of rules.

use super::inputs::*;
use crate::contender::{Contender, Grammar, Tool};
use crate::input::Cut;
use crate::row::Row;

pub fn against_logos(grammar: Grammar) -> [Contender; 3] {
    [grammar.lexer(), grammar.derive(), grammar.logos()]
}

pub fn against_all(grammar: Grammar) -> impl Iterator<Item = Contender> {
    against_logos(grammar).into_iter().chain(grammar.re2c()).chain([grammar.flex()])
}

/// Both front ends and then logos, with the actions of `template` but no consumer yet.
pub fn with_actions(table: &'static str, template: &'static str) -> [Contender; 3] {
    let grammar = Grammar { table, template, job: "helpers" };
    let for_logos = if template == "state" { "logos.rs.in" } else { "enum.rs.in" };
    [grammar.lexer(), grammar.derive(), grammar.in_rust("logos", Tool::Logos, for_logos)]
}

pub fn actions() -> Vec<Row> {
    let languages = [
        ("c", SQLITE, 1.25),
        ("rust", SYN, 1.25),
        ("python", DJANGO, 1.25),
        ("sql", POSTGRES, 1.25),
        ("json", BOTOCORE, 1.0),
    ];
    let mut rows = Vec::new();
    for template in ["values", "state"] {
        for (table, input, target) in languages {
            let contenders =
                with_actions(table, template).map(|each| each.followed_by("jobs/pull.rs"));
            rows.push(Row::race(format!("actions/{template}/{table}"), target, input, contenders));
        }
    }
    rows
}

pub fn constants() -> Vec<Row> {
    let rows = [
        ("c", "c", SQLITE, 1.5),
        ("rust", "rust", SYN, 1.5),
        ("python", "python", DJANGO, 1.5),
        ("sql", "sql", POSTGRES, 1.5),
        ("go", "go", PROTOBUF, 1.5),
        ("javascript", "javascript", THREE, 1.5),
        ("css", "css", BOOTSTRAP, 1.0),
        ("json/indented", "json", BOTOCORE, 1.0),
        ("json/minified", "json", MDN, 1.0),
        ("json/numbers", "json", BORDERS, 1.0),
        ("json/long-strings", "json", SOURCE_MAPS, 1.0),
    ];
    let mut rows = Vec::from(rows.map(|(name, table, input, target)| {
        Row::race(format!("constant/{name}"), target, input, against_all(Grammar::plain(table)))
    }));
    // The patterns for re2c and flex do not tell one script from another.
    rows.push(Row::race("constant/prose", 1.0, CHINESE, against_logos(Grammar::plain("prose"))));
    rows
}

pub fn short_inputs() -> Vec<Row> {
    let rows = [
        ("lines/c", "c", ZSTD.cut(Cut::Lines), 1.2),
        ("lines/sql", "sql", POSTGRES.cut(Cut::Lines), 1.2),
        ("20-bytes/sql", "sql", POSTGRES.cut(Cut::TwentyBytes), 1.0),
    ];
    Vec::from(rows.map(|(name, table, input, target)| {
        Row::race(format!("short/{name}"), target, input, against_logos(Grammar::plain(table)))
    }))
}
