//! What a lexer's runs have matched, and where their time went.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::fmt::{self, Display, Formatter};
use core::time::Duration;

use super::Written;
use super::clock::Elapsed;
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
    /// The bytes and the time of each route.
    routes: [(u64, Duration); ROUTES.len()],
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
    /// The time in its guard and action.
    pub time: Duration,
    /// The time of the slower routes that its matches and its action have sent the scanner on.
    pub scan_time: Duration,
}

impl RuleProfile {
    #[inline]
    fn has_run(&self) -> bool {
        self.matches + self.rejects > 0
    }
}

/// A profile that is being filled in, and whose rules have no names yet.
pub(super) struct Counts {
    rules: Vec<RuleCounts>,
    routes: [(u64, Elapsed); ROUTES.len()],
}

#[derive(Default)]
struct RuleCounts {
    row: RuleProfile,
    actions: Elapsed,
    scans: Elapsed,
}

impl Counts {
    pub const NONE: Self = Self { rules: Vec::new(), routes: [(0, Elapsed::ZERO); ROUTES.len()] };

    #[inline]
    fn rule(&mut self, pattern: usize) -> &mut RuleCounts {
        self.rules.resize_with(self.rules.len().max(pattern + 1), RuleCounts::default);
        &mut self.rules[pattern]
    }

    /// An action took so many bytes, or rejected.
    #[inline]
    pub fn add_run(&mut self, pattern: usize, taken: Option<usize>, time: Elapsed) {
        let RuleCounts { row, actions, .. } = self.rule(pattern);
        actions.add(time);
        row.bytes += taken.unwrap_or(0) as u64;
        *(if taken.is_some() { &mut row.matches } else { &mut row.rejects }) += 1;
    }

    #[inline]
    pub fn add_route(&mut self, route: Route, len: usize) {
        self.routes[route as usize].0 += len as u64;
    }

    /// Searches took `time` on `route`, because of the pattern `culprit` if there is one.
    #[inline]
    pub fn add_scans(&mut self, route: Route, culprit: Option<usize>, time: Elapsed) {
        self.routes[route as usize].1.add(time);
        if let Some(pattern) = culprit {
            self.rule(pattern).scans.add(time);
        }
    }

    #[inline]
    pub fn into_profile(mut self, patterns: &[Written]) -> Profile {
        self.rules.resize_with(patterns.len(), RuleCounts::default);
        let row = |(counts, &Written(pattern, file, line)): (RuleCounts, _)| {
            let (time, scan_time) = (counts.actions.net(), counts.scans.net());
            RuleProfile { pattern, file, line, time, scan_time, ..counts.row }
        };
        let rules = self.rules.into_iter().zip(patterns).map(row);
        Profile {
            rules: rules.filter(|rule| !rule.pattern.is_empty()).collect(),
            routes: self.routes.map(|(bytes, time)| (bytes, time.net())),
        }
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
        self.routes.iter().map(|route| route.0).sum()
    }

    /// How many of them went by `route`.
    #[inline]
    pub fn bytes_by(&self, route: Route) -> u64 {
        self.routes[route as usize].0
    }

    /// The time in all actions and on all routes.
    #[inline]
    pub fn time(&self) -> Duration {
        self.action_time() + self.routes.iter().map(|route| route.1).sum::<Duration>()
    }

    /// The time that the scanner spent on `route`.
    #[inline]
    pub fn time_by(&self, route: Route) -> Duration {
        self.routes[route as usize].1
    }

    #[inline]
    fn action_time(&self) -> Duration {
        self.rules.iter().map(|rule| rule.time).sum()
    }
}

impl Display for Profile {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let widest = self.rules.iter().map(|rule| width(rule.pattern)).max().unwrap_or(0);
        let name = |text: &str| padded(text, widest.max(22));
        let place = |rule: &RuleProfile| format!("{}:{}", Printable(rule.file), rule.line);
        let ms = |time: Duration| format!("{:.3} ms", time.as_secs_f64() * 1e3);
        let all = self.time().as_secs_f64().max(f64::MIN_POSITIVE);
        let share = |time: Duration| format!("{:.1}%", 100.0 * time.as_secs_f64() / all);
        let rule_row = |first: &str, [a, b, c, d, e, f, g]: [&dyn Display; 7]| -> String {
            format!("{} {a:>9} {b:>8} {c:>10} {d:>11} {e:>11} {f:>6}  {g}", name(first))
        };
        let route_row = |first: &str, [a, b, c]: [&dyn Display; 3]| -> String {
            format!("{} {a:>10} {b:>11} {c:>6}", name(first))
        };

        let titles: [&dyn Display; 7] =
            [&"matches", &"rejects", &"bytes", &"action", &"scanning", &"share", &"written at"];
        writeln!(f, "{}", rule_row("rule", titles))?;
        let mut ran: Vec<_> = self.rules.iter().filter(|rule| rule.has_run()).collect();
        ran.sort_by_key(|rule| Reverse((rule.time + rule.scan_time, rule.bytes)));
        for rule @ RuleProfile { matches, rejects, bytes, time, scan_time, .. } in ran {
            let (action, scanning, share) = (ms(*time), ms(*scan_time), share(*time + *scan_time));
            let cells: [&dyn Display; 7] =
                [matches, rejects, bytes, &action, &scanning, &share, &place(rule)];
            writeln!(f, "{}", rule_row(rule.pattern, cells))?;
        }

        if self.never_ran().next().is_some() {
            writeln!(f, "\nnever ran")?;
        }
        for rule in self.never_ran() {
            writeln!(f, "{} {}", name(rule.pattern), place(rule))?;
        }

        writeln!(f, "\n{}", route_row("route", [&"bytes", &"time", &"share"]))?;
        for (route, title) in ROUTES {
            let (bytes, time) = self.routes[route as usize];
            if bytes > 0 || !time.is_zero() || route == Route::Lanes {
                writeln!(f, "{}", route_row(title, [&bytes, &ms(time), &share(time)]))?;
            }
        }
        let actions = self.action_time();
        f.write_str(&route_row("all actions", [&"", &ms(actions), &share(actions)]))
    }
}
