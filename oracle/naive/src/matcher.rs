//! Matches a pattern by trying every path through its tree.

use std::cell::Cell;
use std::collections::BTreeSet;

use super::expr::{Expr, Look, Symbol, WordEdge};

/// The most groups that one rule has.
pub const GROUPS: usize = 3;

/// One way to match. Offsets count symbols.
#[derive(Clone, Copy, Default)]
pub struct Path {
    pub end: usize,
    pub groups: [Option<(usize, usize)>; GROUPS],
}

impl Path {
    fn longer(self, len: usize) -> Self {
        Self { end: self.end + len, ..self }
    }
}

pub struct Matcher<'a> {
    pub symbols: &'a [Symbol],
    pub is_text: bool,
    /// The steps that are left. At 0 nothing matches, and all results are void.
    pub fuel: Cell<usize>,
    /// Whether it matches as logos does, where `\r` ends no line and a path can take the first byte
    /// of a character that it then refuses.
    pub is_logos: bool,
    /// The offset after the furthest symbol that any path has taken.
    pub furthest: Cell<usize>,
}

impl<'a> Matcher<'a> {
    pub fn new(symbols: &'a [Symbol], is_text: bool, fuel: usize) -> Self {
        Self { symbols, is_text, fuel: Cell::new(fuel), is_logos: false, furthest: Cell::new(0) }
    }

    pub fn burn(&self, steps: usize) -> bool {
        self.fuel.set(self.fuel.get().saturating_sub(steps));
        self.fuel.get() > 0
    }

    /// For each offset at which `expr` can end after `from`, the preferred path there, best first.
    pub fn paths(&self, expr: &Expr, from: Path) -> Vec<Path> {
        if !self.burn(1) {
            return Vec::new();
        }
        let rest = &self.symbols[from.end..];
        let on = |len: usize| {
            self.furthest.set(self.furthest.get().max(from.end + len));
            from.longer(len)
        };
        let only = |holds: bool, len| if holds { vec![on(len)] } else { Vec::new() };
        match expr {
            Expr::Set { ranges, is_negated } => {
                let Some(&next) = rest.first() else { return Vec::new() };
                let has = |s| ranges.iter().any(|&(a, b)| (a..=b).contains(&s)) != *is_negated;
                if self.is_logos && self.is_text && next > 127 && alike(next, ranges).any(has) {
                    on(1);
                }
                only(has(next), 1)
            }
            Expr::Word => only(rest.first().is_some_and(|&s| is_word(s, !self.is_text)), 1),
            Expr::Encoded(chars) => {
                let bytes = |c: &char| Vec::from_iter(c.to_string().bytes().map(Symbol::from));
                let found = chars.iter().map(bytes).find(|bytes| rest.starts_with(bytes));
                Vec::from_iter(found.map(|bytes| on(bytes.len())))
            }
            Expr::Look(look) => only(self.holds(*look, from.end), 0),
            Expr::Concat(parts) => parts.iter().fold(vec![from], |paths, part| {
                firsts(paths.into_iter().flat_map(|path| self.paths(part, path)))
            }),
            Expr::Either(parts) => firsts(parts.iter().flat_map(|part| self.paths(part, from))),
            Expr::Repeat { body, min, max, is_lazy } => {
                self.repeat(body, *min, *max, *is_lazy, from)
            }
            Expr::Group(number, body) => {
                let mut paths = self.paths(body, from);
                for path in &mut paths {
                    if let Some(number) = number {
                        path.groups[*number] = Some((from.end, path.end));
                    }
                }
                paths
            }
        }
    }

    fn repeat(
        &self,
        body: &Expr,
        min: usize,
        max: Option<usize>,
        is_lazy: bool,
        from: Path,
    ) -> Vec<Path> {
        enum Task {
            Leave(Path),
            Enter(Path, usize),
        }
        let (mut tasks, mut ends) = (vec![Task::Enter(from, 0)], Vec::new());
        let mut seen = BTreeSet::new();
        while let Some(task) = tasks.pop() {
            match task {
                Task::Leave(path) => ends.push(path),
                Task::Enter(path, count)
                    if seen.insert((path.end, count.min(max.unwrap_or(min)))) =>
                {
                    let leave = || (count >= min).then_some(Task::Leave(path));
                    tasks.extend(leave().filter(|_| !is_lazy));
                    if max != Some(count) {
                        let again = self.paths(body, path).into_iter().rev();
                        tasks.extend(again.map(|path| Task::Enter(path, count + 1)));
                    }
                    tasks.extend(leave().filter(|_| is_lazy));
                }
                Task::Enter(..) => {}
            }
        }
        firsts(ends.into_iter())
    }

    fn holds(&self, look: Look, at: usize) -> bool {
        let behind = at.checked_sub(1).map(|at| self.symbols[at]);
        let ahead = self.symbols.get(at).copied();
        let is_edge =
            |side| matches!(side, None | Some(10)) || (!self.is_logos && side == Some(13));
        let splits_crlf = !self.is_logos && (behind, ahead) == (Some(13), Some(10));
        match look {
            Look::Start => behind.is_none(),
            Look::End => ahead.is_none(),
            Look::LineStart => is_edge(behind) && !splits_crlf,
            Look::LineEnd => is_edge(ahead) && !splits_crlf,
            Look::Word { edge, is_ascii } => {
                let [behind, ahead] =
                    [behind, ahead].map(|side| side.is_some_and(|s| is_word(s, is_ascii)));
                match edge {
                    WordEdge::Any => behind != ahead,
                    WordEdge::None => behind == ahead,
                    WordEdge::Start => !behind && ahead,
                    WordEdge::End => behind && !ahead,
                    WordEdge::StartHalf => !behind,
                    WordEdge::EndHalf => !ahead,
                }
            }
        }
    }
}

/// Characters with the first byte of `symbol`, among them one from each stretch that `ranges` cut
/// those into.
fn alike(symbol: Symbol, ranges: &[(Symbol, Symbol)]) -> impl Iterator<Item = Symbol> {
    let lead = |symbol| char::from_u32(symbol).map(|c| c.encode_utf8(&mut [0; 4]).as_bytes()[0]);
    let firsts = [symbol & !0x3F, symbol & !0xFFF, symbol & !0x3_FFFF, 0x800, 0x1_0000];
    let edges = ranges.iter().flat_map(|&(first, last)| [first, last + 1]);
    edges.chain(firsts).filter(move |&other| lead(other) == lead(symbol))
}

/// The first path to each offset. What can follow a path depends on nothing else.
fn firsts(paths: impl Iterator<Item = Path>) -> Vec<Path> {
    let mut paths: Vec<_> = paths.collect();
    if !paths.is_sorted_by(|a, b| a.end > b.end) {
        let mut seen = BTreeSet::new();
        paths.retain(|path| seen.insert(path.end));
    }
    paths
}

fn is_word(symbol: Symbol, is_ascii: bool) -> bool {
    (symbol < 128 || !is_ascii)
        && char::from_u32(symbol).is_some_and(regex_syntax::is_word_character)
}
