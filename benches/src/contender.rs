//! The lexers that a row compares: what each is made of, and what it stands for.

use crate::input::Input;
use crate::package::Package;

/// What turns a contender's source into a lexer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tool {
    Lexlane,
    /// lexlane with its feature `dynamic`.
    Dynamic,
    /// The words that name lexlane and its derive are swapped for logos's.
    Logos,
    /// With this option.
    Re2c(&'static str),
    /// With this option.
    Flex(&'static str),
    /// Rust that calls the crates which these lines of a manifest bring in.
    Crates(&'static str),
    /// Rust that calls a published user of logos, under the name `published`.
    PublishedOnLogos(Package),
    /// Rust that calls a published user of logos, moved to lexlane, under the name `published`.
    PublishedOnLexlane(Package),
}

impl Tool {
    pub fn uses_lexlane(self) -> bool {
        matches!(self, Tool::Lexlane | Tool::Dynamic | Tool::PublishedOnLexlane(_))
    }
}

#[derive(Clone, Copy)]
pub enum Role {
    /// The slowest of these gives the row's ratio.
    Ours,
    /// The row's ratio is against the fastest of these.
    Peer,
    /// A peer that stands for a tenth of its speed on another input, so its tokens are not compared.
    TenthOfUsual(Input),
    /// Checks the tokens, and is not timed.
    Witness,
}

/// One of cargo's default profiles.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Profile {
    Dev,
    Release,
}

impl Profile {
    pub fn name(self) -> &'static str {
        if self == Profile::Dev { "dev" } else { "release" }
    }

    pub fn folder(self) -> &'static str {
        if self == Profile::Dev { "debug" } else { "release" }
    }
}

pub const LEXER: &str = "lexer!";
pub const DERIVE: &str = "derive";
pub const BUILDER: &str = "builder";

#[derive(Clone)]
pub struct Contender {
    pub label: &'static str,
    pub role: Role,
    pub tool: Tool,
    /// Paths in this package, whose texts in a row are the source.
    pub files: Vec<String>,
    /// The rules in `grammars/` that fill the source's slots.
    pub table: Option<&'static str>,
    pub profile: Profile,
}

impl Contender {
    /// Ours if it is made with lexlane, and otherwise a peer.
    pub fn new(label: &'static str, tool: Tool, files: &[&str]) -> Self {
        let role = if tool.uses_lexlane() { Role::Ours } else { Role::Peer };
        let files = files.iter().map(|&file| file.into()).collect();
        Self { label, role, tool, files, table: None, profile: Profile::Release }
    }

    pub fn followed_by(mut self, file: &str) -> Self {
        self.files.push(file.into());
        self
    }

    pub fn with_table(self, table: &'static str) -> Self {
        Self { table: Some(table), ..self }
    }

    pub fn in_role(self, label: &'static str, role: Role) -> Self {
        Self { label, role, ..self }
    }

    /// The name of its module, which a profile shows. It names the table and the files.
    pub fn module(&self) -> String {
        let paths = self.files.iter().flat_map(|file| file.split('/').skip(1));
        let stems = paths.filter_map(|part| part.split('.').next());
        self.table.into_iter().chain(stems).collect::<Vec<_>>().join("_").replace('-', "_")
    }
}

/// Makes each generator's contender of one rule table, one folder of `templates/` and one job.
#[derive(Clone, Copy)]
pub struct Grammar {
    pub table: &'static str,
    pub template: &'static str,
    pub job: &'static str,
}

impl Grammar {
    /// The table as it is, with a consumer of kinds and spans.
    pub fn plain(table: &'static str) -> Self {
        Self { table, template: "plain", job: "spans" }
    }

    /// Of this file of the template, and then the job.
    pub fn in_rust(self, label: &'static str, tool: Tool, file: &str) -> Contender {
        let lexer = format!("templates/{}/{file}", self.template);
        let job = format!("jobs/{}.rs", self.job);
        Contender::new(label, tool, &[&lexer, &job]).with_table(self.table)
    }

    fn in_c(self, label: &'static str, tool: Tool, file: &str) -> Contender {
        let scanner = format!("templates/{}/{file}", self.template);
        Contender::new(label, tool, &[&scanner]).with_table(self.table)
    }

    pub fn lexer(self) -> Contender {
        self.in_rust(LEXER, Tool::Lexlane, "lexer.rs.in")
    }

    pub fn derive(self) -> Contender {
        self.in_rust(DERIVE, Tool::Lexlane, "enum.rs.in")
    }

    pub fn builder(self) -> Contender {
        self.in_rust(BUILDER, Tool::Dynamic, "builder.rs.in")
    }

    pub fn dense_dfa(self) -> Contender {
        self.in_rust("dense DFA", Tool::Crates("regex-automata = \"=0.4.19\""), "dfa.rs.in")
    }

    pub fn logos(self) -> Contender {
        self.in_rust("logos", Tool::Logos, "enum.rs.in")
    }

    /// With each of its two quick ways to branch, since either can win.
    pub fn re2c(self) -> [Contender; 2] {
        [("re2c -g", "--computed-gotos"), ("re2c -b", "--bit-vectors")]
            .map(|(label, option)| self.in_c(label, Tool::Re2c(option), "scanner.re"))
    }

    pub fn flex(self) -> Contender {
        self.in_c("flex -Cfa", Tool::Flex("-Cfa"), "scanner.l")
    }

    /// For `REJECT` and for context of variable length, to which flex refuses its full tables.
    pub fn compressed_flex(self) -> Contender {
        self.in_c("flex -Ca", Tool::Flex("-Ca"), "scanner.l")
    }
}
