//! A row for each feature of the rules, and for each way to call a lexer.

use super::inputs::*;
use super::tables::{against_all, against_logos, with_actions};
use crate::contender::{Contender, Grammar, Profile, Role};
use crate::row::Row;

/// Each adds a rule or two with the feature to the rules of a whole language.
pub fn rules() -> Vec<Row> {
    let (full, compressed): (fn(_) -> _, fn(_) -> _) = (Grammar::flex, Grammar::compressed_flex);
    let features = [
        ("guard", full, ZSTD),
        ("group", full, ZSTD),
        ("context", full, ZSTD),
        ("long-context", compressed, ZSTD),
        ("negative-context", full, ZSTD),
        ("lazy", full, ZSTD),
        ("anchors", full, ZSTD),
        ("reject", compressed, ZSTD),
        ("more-less", full, ZSTD),
        ("bump", full, ZSTD),
        ("close", full, ZSTD),
        ("emit-at", full, ZSTD),
        ("set-line", full, ZSTD),
        ("before", full, ZSTD),
        ("indentation", full, DJANGO),
    ];
    let mut rows = Vec::from(features.map(|(table, flex, input)| {
        let grammar = Grammar::plain(table);
        Row::race(format!("feature/{table}"), 2.0, input, [grammar.lexer(), flex(grammar)])
    }));
    let grammar = Grammar { template: "conditions", ..Grammar::plain("c-conditions") };
    let contenders = [grammar.lexer(), grammar.derive()].into_iter().chain(grammar.re2c());
    rows.push(Row::race("feature/conditions", 1.0, ZSTD, contenders));
    rows
}

pub fn calls() -> Vec<Row> {
    let (c, json) = (Grammar::plain("c"), Grammar::plain("json"));
    let with_job = |job| Grammar { job, ..c };
    let both = |grammar: Grammar| [grammar.lexer(), grammar.derive()].into_iter();
    let derives = |grammar: Grammar| [grammar.derive(), grammar.logos()];
    let strings = |template, job| derives(Grammar { table: "json-strings", template, job });
    let one_pass = |grammar: Grammar| grammar.lexer().in_role("one pass", Role::Peer);

    let by_hand = Grammar { table: "c-positions", template: "positions", job: "positions-by-hand" };
    let positions = both(with_job("positions")).chain([by_hand.logos()]);
    let json_chunks = Grammar { job: "chunks", ..json }.lexer();
    let batch = both(with_job("batch")).chain(against_all(c).filter(|c| !c.tool.uses_lexlane()));
    let threads = both(with_job("threads")).chain([one_pass(with_job("one-thread"))]);
    let unoptimized = against_logos(c).map(|each| Contender { profile: Profile::Dev, ..each });
    let peeking = |way: &str, template| {
        let contenders = with_actions("c", template).map(|each| {
            let way = if each.tool.uses_lexlane() { way } else { "peekable" };
            each.followed_by(&format!("jobs/{way}.rs")).followed_by("jobs/peek.rs")
        });
        Row::race(format!("calls/{way}/{template}"), 1.0, ZSTD, contenders)
    };
    vec![
        peeking("peekable", "state"),
        peeking("own-peek", "values"),
        peeking("own-peek", "state"),
        peeking("cursor", "values"),
        peeking("cursor", "state"),
        Row::race("calls/positions", 1.5, ZSTD, positions),
        Row::race("calls/bump", 0.9, BOTOCORE, strings("bump", "spans")),
        Row::race("calls/morph", 0.9, BOTOCORE, strings("morph", "morph")),
        Row::race("calls/clone", 1.0, ZSTD, derives(with_job("clone"))),
        Row::race("calls/read", 0.85, SQLITE, [with_job("read").lexer(), one_pass(c)]),
        Row::race("calls/chunks", 1.0, SQLITE, [with_job("chunks").lexer(), c.logos()]),
        Row::race("calls/huge-token", 0.25, HUGE_STRING, [json_chunks, one_pass(json)]),
        Row::race("calls/batch", 1.5, ZSTD, batch),
        Row::race("calls/threads", 1.7, SQLITE, threads),
        Row::race("calls/unoptimized", 1.0, ZSTD, unoptimized),
    ]
}

/// A grammar that is built at run time, against the macro and against the usual way without one.
pub fn dynamic() -> Vec<Row> {
    let rows = |(table, input)| {
        let grammar = Grammar::plain(table);
        let builder = grammar.builder();
        let lexer =
            Contender { tool: builder.tool, ..grammar.lexer() }.in_role("macro", Role::Peer);
        [
            Row::race(format!("dynamic/macro/{table}"), 0.9, input, [builder.clone(), lexer]),
            Row::race(format!("dynamic/dfa/{table}"), 3.0, input, [builder, grammar.dense_dfa()]),
        ]
    };
    [("c", SQLITE), ("json", BOTOCORE)].into_iter().flat_map(rows).collect()
}
