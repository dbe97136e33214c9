//! What a lexer's runs have matched, and which scanner did the work.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::fmt::{self, Display, Formatter};
use core::time::Duration;

use super::Written;
use crate::printable::{Printable, padded, width};
use crate::scan::Route;

/// In the order of the variants.
const ROUTES: [(Route, &str); 9] = [
    (Route::Lanes, "lane scanner"),
    (Route::ShortInput, "short input or warm-up"),
    (Route::BackingUp, "backing up"),
    (Route::Context, "assertion or context"),
    (Route::Reject, "reject"),
    (Route::MovedCursor, "moved cursor"),
    (Route::Condition, "unpredicted condition"),
    (Route::LongToken, "long token"),
    (Route::Error, "unmatched input"),
];

/// What `take_profile` returns, for a lexer with the option `profile`. It displays as a table.
#[derive(Clone, Debug)]
pub struct Profile {
    rules: Vec<RuleProfile>,
    routes: [u64; ROUTES.len()],
}

/// One pattern's row of a [`Profile`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RuleProfile {
    /// The pattern as it was written, cut short if it is long.
    pub pattern: &'static str,
    /// The file that it is written in.
    pub file: &'static str,
    /// Its line there, from 1.
    pub line: u32,
    /// How often it took a token.
    pub matches: u64,
    /// How often it matched and rejected.
    pub rejects: u64,
    /// The length of its tokens.
    pub bytes: u64,
    /// The time in its guard and action. Scanning serves many tokens at once, and is not in this.
    pub time: Duration,
}

impl RuleProfile {
    #[inline]
    fn has_run(&self) -> bool {
        self.matches + self.rejects > 0
    }
}

/// A profile that is being filled in, and whose rules have no names yet.
pub(super) struct Counts(Profile);

impl Counts {
    pub const NONE: Self = Self(Profile { rules: Vec::new(), routes: [0; ROUTES.len()] });

    /// An action took so many bytes, or rejected.
    #[inline]
    pub fn add_run(&mut self, pattern: usize, taken: Option<usize>, time: Duration) {
        let rules = &mut self.0.rules;
        rules.resize_with(rules.len().max(pattern + 1), RuleProfile::default);
        let rule = &mut rules[pattern];
        rule.time += time;
        rule.bytes += taken.unwrap_or(0) as u64;
        *(if taken.is_some() { &mut rule.matches } else { &mut rule.rejects }) += 1;
    }

    #[inline]
    pub fn add_route(&mut self, route: Route, len: usize) {
        self.0.routes[route as usize] += len as u64;
    }

    #[inline]
    pub fn into_profile(self, patterns: &[Written]) -> Profile {
        let mut profile = self.0;
        profile.rules.resize_with(patterns.len(), RuleProfile::default);
        for (rule, &Written(pattern, file, line)) in profile.rules.iter_mut().zip(patterns) {
            (rule.pattern, rule.file, rule.line) = (pattern, file, line);
        }
        profile.rules.retain(|rule| !rule.pattern.is_empty());
        profile
    }
}

impl Profile {
    /// A row for each pattern, in the order of writing.
    #[inline]
    pub fn rules(&self) -> &[RuleProfile] {
        &self.rules
    }

    /// The patterns whose action never ran.
    #[inline]
    pub fn never_ran(&self) -> impl Iterator<Item = &RuleProfile> {
        self.rules.iter().filter(|rule| !rule.has_run())
    }

    /// How many bytes were lexed.
    #[inline]
    pub fn bytes(&self) -> u64 {
        self.routes.iter().sum()
    }

    /// How many of them went by `route`.
    #[inline]
    pub fn bytes_by(&self, route: Route) -> u64 {
        self.routes[route as usize]
    }
}

impl Display for Profile {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let widest = self.rules.iter().map(|rule| width(rule.pattern)).max().unwrap_or(0);
        let name = |text: &str| padded(text, widest.max(22));
        let place = |rule: &RuleProfile| format!("{}:{}", Printable(rule.file), rule.line);
        let row = |first: &str, [a, b, c, d]: [&dyn Display; 4], last: &str| -> String {
            format!("{} {a:>10} {b:>8} {c:>11} {d:>11}  {last}", name(first))
        };

        let titles: [&dyn Display; 4] = [&"matches", &"rejects", &"bytes", &"action time"];
        writeln!(f, "{}", row("rule", titles, "written at"))?;
        let mut ran: Vec<_> = self.rules.iter().filter(|rule| rule.has_run()).collect();
        ran.sort_by_key(|rule| Reverse(rule.bytes));
        for rule in ran {
            let time = format!("{:.3} ms", rule.time.as_secs_f64() * 1e3);
            let cells: [&dyn Display; 4] = [&rule.matches, &rule.rejects, &rule.bytes, &time];
            writeln!(f, "{}", row(rule.pattern, cells, &place(rule)))?;
        }

        if self.never_ran().next().is_some() {
            writeln!(f, "\nnever ran")?;
        }
        for rule in self.never_ran() {
            writeln!(f, "{} {}", name(rule.pattern), place(rule))?;
        }

        write!(f, "\n{} {:>10} {:>8}", name("route"), "bytes", "share")?;
        for (route, title) in ROUTES {
            let bytes = self.bytes_by(route);
            if bytes > 0 || route == Route::Lanes {
                let share = 100.0 * bytes as f64 / self.bytes().max(1) as f64;
                write!(f, "\n{} {bytes:>10} {share:>7.1}%", name(title))?;
            }
        }
        Ok(())
    }
}
