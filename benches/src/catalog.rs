//! Every row of the benchmark, with its target.

use crate::input::{Cut, Input};
use crate::package::Package::{self, Crate, Debian, Npm, Pypi};
use crate::row::{Cost, Profile, Race, Row, Side, Suite, Tool, Work};

const fn files(
    name: &'static str,
    package: Package,
    folder: &'static str,
    ending: &'static str,
) -> Input {
    Input::Files { name, package, folder, ending }
}

const SQLITE: Input = files("sqlite", Crate("libsqlite3-sys", "0.41.0"), "sqlite3/", "sqlite3.c");
const ZSTD: Input = files("zstd", Crate("zstd-sys", "2.0.16"), "zstd/lib/", ".c");
const SYN: Input = files("syn", Crate("syn", "3.0.15"), "src/", ".rs");
const TOKIO: Input = files("tokio", Crate("tokio", "1.47.1"), "src/", ".rs");
const DJANGO: Input = files("django", Pypi("django", "5.2.20"), "django/", ".py");
const SYMPY: Input = files("sympy", Pypi("sympy", "1.13.3"), "sympy/core/", ".py");
const POSTGRES: Input = files("postgres", Debian("postgresql-15"), "usr/share/", ".sql");
const PGTAP: Input = files("pgtap", Debian("postgresql-15-pgtap"), "usr/share/", ".sql");
const GO_NET: Input = files("x-net", Debian("golang-golang-x-net-dev"), "usr/share/", ".go");
const PROTOBUF: Input =
    files("protobuf", Debian("golang-google-protobuf-dev"), "usr/share/", ".go");
const THREE: Input = files("three", Npm("three", "0.170.0"), "src/", ".js");
const WEBPACK: Input = files("webpack", Npm("webpack", "5.96.1"), "lib/", ".js");
const BOTOCORE: Input =
    files("botocore", Pypi("botocore", "1.29.165"), "botocore/", "service-2.json");
const MDN: Input = files("mdn", Npm("@mdn/browser-compat-data", "5.0.0"), "", "data.json");
const BORDERS: Input = files("borders", Npm("world-countries", "5.0.0"), "data/", ".geo.json");
const THREE_MINIFIED: Input =
    files("three-min", Npm("three", "0.170.0"), "build/", "webgpu.min.js");
const SOURCE_MAPS: Input = files("source-maps", Npm("bootstrap", "5.3.3"), "dist/js/", ".map");
const WP_ADMIN: Input =
    files("wp-admin", Debian("wordpress"), "usr/share/wordpress/wp-admin/", ".php");
const WP_INCLUDES: Input =
    files("wp-includes", Debian("wordpress"), "usr/share/wordpress/wp-includes/", ".php");
const RUSSIAN: Input = files("russian", Debian("fortunes-ru"), "usr/share/games/", ".u8");
const CHINESE: Input = files("chinese", Debian("fortunes-zh"), "usr/share/games/", ".u8");

const BOTH: &[Tool] = &[Tool::Lexer, Tool::Derive];
const LEXER: &[Tool] = &[Tool::Lexer];
const DERIVE: &[Tool] = &[Tool::Derive];
const ALL_PEERS: &[Tool] = &[Tool::Logos, Tool::Re2cGotos, Tool::Re2cBitmaps, Tool::Flex];
const LOGOS: &[Tool] = &[Tool::Logos];
const RE2C: &[Tool] = &[Tool::Re2cGotos, Tool::Re2cBitmaps];
const FLEX: &[Tool] = &[Tool::Flex];
const FLEX_COMPRESSED: &[Tool] = &[Tool::FlexCompressed];
const ONE_PASS: &[Tool] = &[Tool::OnePass];

/// Both front ends on a table as it is, with a consumer of kinds and spans.
fn plain(table: &'static str) -> Side {
    Side { tools: BOTH, table, template: "plain", job: "spans" }
}

/// The peers are made of the same files as lexlane's side.
fn suite(name: &'static str, ours: Side, peers: &'static [Tool]) -> Suite {
    Suite { name, ours, peers: Side { tools: peers, ..ours } }
}

fn language(table: &'static str) -> Suite {
    suite(table, plain(table), ALL_PEERS)
}

fn race(suite: Suite, input: Input) -> Race {
    Race {
        suite,
        against: suite.peers.tools,
        input,
        cut: Cut::Whole,
        chunk: 0,
        profile: Profile::Release,
        without_avx512: false,
        may_allocate: true,
    }
}

fn row(group: &str, target: f64, race: Race) -> Row {
    Row { name: format!("{group}/{}", race.input.name()), target, work: Work::Race(Box::new(race)) }
}

pub fn rows() -> Vec<Row> {
    [languages, consumers, hard_inputs, features, php, logos_habits, streams, batches, costs]
        .iter()
        .flat_map(|rows| rows())
        .collect()
}

fn languages() -> Vec<Row> {
    let code = [
        ("c", [SQLITE, ZSTD]),
        ("rust", [SYN, TOKIO]),
        ("python", [DJANGO, SYMPY]),
        ("sql", [POSTGRES, PGTAP]),
        ("go", [GO_NET, PROTOBUF]),
        ("javascript", [THREE, WEBPACK]),
    ];
    let mut rows = Vec::new();
    for (group, target, without_avx512) in [("code", 2.0, false), ("avx2", 1.6, true)] {
        for (table, inputs) in code {
            let races = inputs.map(|input| Race { without_avx512, ..race(language(table), input) });
            rows.extend(races.map(|race| row(&format!("{group}/{table}"), target, race)));
        }
    }
    rows.extend(
        [BOTOCORE, MDN, BORDERS].map(|input| row("json", 1.2, race(language("json"), input))),
    );
    rows
}

fn consumers() -> Vec<Row> {
    let parser = |name, table, input| {
        let suite = suite(name, Side { job: "parser", ..plain(table) }, LOGOS);
        row("parser", 1.5, Race { cut: Cut::Files, ..race(suite, input) })
    };
    let short = |group, cut, table, input| {
        let whole = race(language(table), input);
        row(group, 1.0, Race { against: LOGOS, cut, may_allocate: false, ..whole })
    };
    let values = Side { template: "values", job: "values", ..plain("c-values") };
    let positions = Suite {
        name: "positions",
        ours: Side { job: "positions", ..plain("c") },
        peers: Side {
            tools: LOGOS,
            table: "c-positions",
            template: "positions",
            job: "positions-by-hand",
        },
    };
    let unoptimized = race(suite("unoptimized", plain("c"), LOGOS), ZSTD);
    vec![
        parser("rust-parser", "rust", TOKIO),
        parser("python-parser", "python", DJANGO),
        short("short/lines", Cut::Lines, "c", ZSTD),
        short("short/lines", Cut::Lines, "sql", POSTGRES),
        short("short/20-bytes", Cut::TwentyBytes, "c", ZSTD),
        short("short/20-bytes", Cut::TwentyBytes, "sql", POSTGRES),
        row("values", 1.5, race(suite("values", values, LOGOS), ZSTD)),
        row("positions", 1.5, race(positions, ZSTD)),
        row("unoptimized", 1.0, Race { profile: Profile::Dev, ..unoptimized }),
    ]
}

fn hard_inputs() -> Vec<Row> {
    let conditions = Side { template: "conditions", ..plain("c-conditions") };
    let conditions = suite("conditions", conditions, RE2C);
    let prose = suite("prose", plain("prose"), LOGOS);
    let errors = Race { against: LOGOS, cut: Cut::StrayCharacters, ..race(language("go"), GO_NET) };
    vec![
        row("conditions", 1.0, race(conditions, SQLITE)),
        row("conditions", 1.0, race(conditions, ZSTD)),
        row("minified", 1.0, race(language("javascript"), THREE_MINIFIED)),
        row("long-tokens", 1.0, race(language("json"), SOURCE_MAPS)),
        row("prose", 1.0, race(prose, RUSSIAN)),
        row("prose", 1.0, race(prose, CHINESE)),
        row("errors", 1.0, errors),
    ]
}

/// Each adds a rule or two with the feature to the rules of a whole language.
fn features() -> Vec<Row> {
    let feature = |(table, flex, input)| {
        let suite = suite(table, Side { tools: LEXER, ..plain(table) }, flex);
        row(&format!("feature/{table}"), 2.0, race(suite, input))
    };
    let features = [
        ("guard", FLEX, ZSTD),
        ("group", FLEX, ZSTD),
        ("context", FLEX, ZSTD),
        ("long-context", FLEX_COMPRESSED, ZSTD),
        ("negative-context", FLEX, ZSTD),
        ("lazy", FLEX, ZSTD),
        ("anchors", FLEX, ZSTD),
        ("reject", FLEX_COMPRESSED, ZSTD),
        ("more-less", FLEX, ZSTD),
        ("indentation", FLEX, DJANGO),
    ];
    features.map(feature).into()
}

fn php() -> Vec<Row> {
    let php = suite("php", Side { tools: LEXER, template: "php", ..plain("php") }, FLEX);
    let by_file = |input| row("php", 2.0, Race { cut: Cut::Files, ..race(php, input) });
    [WP_ADMIN, WP_INCLUDES].map(by_file).into()
}

fn logos_habits() -> Vec<Row> {
    let habit = |name, table, template, job, input| {
        let suite = suite(name, Side { tools: DERIVE, table, template, job }, LOGOS);
        row(&format!("derive/{name}"), 1.0, race(suite, input))
    };
    vec![
        habit("bump-go", "go-strings", "bump", "spans", GO_NET),
        habit("bump-json", "json-strings", "bump", "spans", BOTOCORE),
        habit("morph-go", "go-strings", "morph", "morph", GO_NET),
        habit("morph-json", "json-strings", "morph", "morph", BOTOCORE),
        habit("clone", "c", "plain", "clone", ZSTD),
    ]
}

/// The peers get the whole input at once.
fn streams() -> Vec<Row> {
    let stream = |name, table, job, peers| Suite {
        name,
        ours: Side { tools: LEXER, job, ..plain(table) },
        peers: Side { tools: peers, ..plain(table) },
    };
    let chunks = race(stream("chunks", "c", "chunks", &[Tool::OnePass, Tool::Logos]), SQLITE);
    let huge = race(stream("json-chunks", "json", "chunks", ONE_PASS), Input::HugeString);
    vec![
        row("stream/read", 0.85, race(stream("read", "c", "read", ONE_PASS), SQLITE)),
        row("stream/64k", 0.85, Race { chunk: 64 << 10, against: ONE_PASS, ..chunks }),
        row("stream/4k", 1.0, Race { chunk: 4 << 10, against: LOGOS, ..chunks }),
        row("stream/4k", 0.25, Race { chunk: 4 << 10, ..huge }),
    ]
}

fn batches() -> Vec<Row> {
    let batch = Suite { name: "batch", ours: Side { job: "batch", ..plain("c") }, ..language("c") };
    let threads = Suite {
        name: "threads",
        ours: Side { job: "threads", ..plain("c") },
        peers: Side { tools: ONE_PASS, job: "one-thread", ..plain("c") },
    };
    vec![row("batch", 2.0, race(batch, ZSTD)), row("threads", 1.7, race(threads, SQLITE))]
}

fn costs() -> Vec<Row> {
    let row = |name: String, target, cost| Row { name, target, work: Work::Cost(cost) };
    let profiles = [Profile::Dev, Profile::Release];
    let first = |profile: Profile| {
        row(format!("build/first/{}", profile.name()), 1.0, Cost::FirstBuild(profile))
    };
    let mut rows = Vec::from(profiles.map(first));
    for (table, target, max_megabytes) in [("c", 2.0, None), ("sql", 5.0, Some(300.0))] {
        rows.extend(profiles.map(|profile| {
            let name = format!("build/again/{table}/{}", profile.name());
            row(name, target, Cost::Rebuild { table, profile, max_megabytes })
        }));
    }
    rows.extend(
        ["c", "rust"].map(|table| row(format!("build/size/{table}"), 1.0, Cost::Size { table })),
    );
    rows
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;
    use crate::source::source;

    #[test]
    fn a_name_stands_for_one_row_and_one_program() {
        let (mut names, mut suites) = (BTreeSet::new(), BTreeMap::new());
        for Row { name, work, .. } in rows() {
            if let Work::Race(race) = work {
                assert!(
                    *suites.entry(race.suite.name).or_insert(race.suite) == race.suite,
                    "{name}"
                );
                assert!(race.against.iter().all(|tool| race.suite.peers.tools.contains(tool)));
            }
            assert!(names.insert(name));
        }
    }

    #[test]
    fn every_contender_has_a_source_and_no_peer_runs_on_lexlane() {
        let mut seen = BTreeSet::new();
        for Row { name, work, .. } in rows() {
            let Work::Race(race) = work else { continue };
            if seen.insert(race.suite.name) {
                for (side, tool) in race.suite.contenders() {
                    let text = source(side, tool).unwrap();
                    assert!(tool.uses_lexlane() || !text.contains("lexlane::"), "{name}");
                }
            }
        }
    }
}
