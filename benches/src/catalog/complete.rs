//! Complete lexers, each in its folder of `lexers/` beside its peer.

use super::inputs::*;
use crate::contender::{Contender, DERIVE, Grammar, LEXER, Tool};
use crate::input::{Cut, Input};
use crate::package::Package;
use crate::row::Row;

const RUFF: Tool = Tool::Crates("ruff_python_ast = \"=0.0.10\"\nruff_python_parser = \"=0.0.10\"");
const OXC: Tool = Tool::Crates(
    "oxc_allocator = \"=0.146.0\"\noxc_span = \"=0.146.0\"\n\
     oxc_parser = { version = \"=0.146.0\", features = [\"benchmarking\"] }",
);
const RUSTC: Tool = Tool::Crates("ra-ap-rustc_lexer = \"=0.160.0\"");
const BITCANNON: Tool = Tool::Crates("bitcannon = \"=0.1.1\"");
const SQLPARSER: Tool = Tool::Crates(
    "sqlparser = { version = \"=0.64.0\", default-features = false, features = [\"std\"] }",
);
const TOML_PARSER: Tool = Tool::Crates("toml_parser = \"=1.1.7\"");
const CSSPARSER: Tool = Tool::Crates("cssparser = \"=0.35.0\"");

/// A folder of `lexers/`.
struct Language(&'static str);

impl Language {
    fn contender(&self, label: &'static str, tool: Tool, file: &str) -> Contender {
        Contender::new(label, tool, &[&format!("lexers/{}/{file}", self.0)])
    }

    /// `lexer.rs` against the peer's file. Each has its own consumer, and their tallies agree.
    fn against(&self, label: &'static str, tool: Tool, file: &str) -> [Contender; 2] {
        [self.contender(LEXER, Tool::Lexlane, "lexer.rs"), self.contender(label, tool, file)]
    }

    /// `lexer.rs` against a crate that gives other tokens. Each has a `list` of what they share.
    fn against_listed(&self, label: &'static str, tool: Tool) -> [Contender; 2] {
        let [ours, peer] = self.against(label, tool, &format!("{label}.rs"));
        [ours.followed_by("jobs/drain.rs"), peer]
    }
}

/// With a new lexer for each file.
fn row(name: &str, target: f64, input: Input, contenders: [Contender; 2]) -> Row {
    Row::race(name, target, input.cut(Cut::Files), contenders)
}

pub fn tuned() -> Vec<Row> {
    let python = Language("python").against_listed("ruff", RUFF);
    let javascript = Language("javascript").against_listed("oxc", OXC);
    let javascript = javascript.map(|each| each.followed_by("lexers/javascript/comparable.rs"));
    let rust = Language("rust").against_listed("rustc", RUSTC);
    let gpt2 = Language("gpt2").against_listed("bitcannon", BITCANNON);
    let [sql, sqlparser] = Language("sql").against_listed("sqlparser", SQLPARSER);
    let toml = Language("toml").against("toml_parser", TOML_PARSER, "toml_parser.rs");
    let postgres = Language("postgres").against("flex -CF", Tool::Flex("-CF"), "scanner.l");
    let php = Grammar { template: "php", ..Grammar::plain("php") };
    vec![
        row("complete/python", 1.25, DJANGO, python),
        row("complete/javascript", 1.25, REACT, javascript),
        row("complete/rust", 2.5, SYN, rust),
        row("complete/gpt2", 0.8, TRANSLATIONS, gpt2),
        row("complete/sql", 1.25, POSTGRES, [sql.with_table("sql"), sqlparser]),
        row("complete/toml", 1.25, MANIFESTS, toml),
        row("complete/postgres", 1.3, POSTGRES, postgres.map(|each| each.with_table("sql"))),
        row("complete/php", 2.0, WORDPRESS, [php.lexer(), php.flex()]),
    ]
}

/// No change to lexlane may be chosen by what it does to these rows.
pub fn untuned() -> Vec<Row> {
    let css = Language("css").against_listed("cssparser", CSSPARSER);
    let lua = Language("lua").against("logos", Tool::Logos, "logos.rs");
    let lua = lua.map(|each| each.followed_by("lexers/lua/values.rs").with_table("lua"));
    vec![row("untuned/css", 1.0, BOOTSTRAP, css), row("untuned/lua", 1.0, PROSODY, lua)]
}

pub fn published() -> Vec<Row> {
    let row = |name: &'static str, version, input| {
        let (package, job) = (Package::Crate(name, version), format!("jobs/{name}.rs"));
        let ours = Contender::new(DERIVE, Tool::PublishedOnLexlane(package), &[&job]);
        let logos = Contender::new("logos", Tool::PublishedOnLogos(package), &[&job]);
        Row::race(format!("published/{name}"), 1.05, input, [ours, logos])
    };
    vec![
        row("protox-parse", "0.10.0", GOOGLE_APIS.cut(Cut::Files)),
        row("cypherlite-query", "2.0.1", CYPHER.cut(Cut::Lines)),
    ]
}
