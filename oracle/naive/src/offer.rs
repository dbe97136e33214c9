//! The matches with which a rule competes.

use std::cmp::Reverse;

use super::expr::Expr;
use super::matcher::{Matcher, Path};
use super::spec::Context;

/// A rule's match: the end of its text, and the path to the end of its context.
#[derive(Clone, Copy)]
pub struct Offer {
    pub rule: usize,
    pub end: usize,
    pub path: Path,
}

/// The matches of one rule, at most one for each length, longest first.
pub fn offers_of(
    matcher: &Matcher<'_>,
    rule: usize,
    head: &Expr,
    context: &Context,
    at: usize,
) -> Vec<Offer> {
    let mut heads = matcher.paths(head, Path { end: at, ..Path::default() });
    let offer = |head: Path, path| Offer { rule, end: head.end, path };
    let mut offers: Vec<_> = if let Context::Before(tail) = context {
        let tails = |head| matcher.paths(tail, head).into_iter().map(move |path| offer(head, path));
        let count = if head.is_lazy() || tail.is_lazy() { 1 } else { usize::MAX };
        let counts = |path: &Path| path.end > at || head.is_nothing();
        heads.into_iter().filter(counts).flat_map(tails).take(count).collect()
    } else {
        heads.truncate(if head.is_lazy() { 1 } else { usize::MAX });
        heads.retain(|&head| {
            head.end > at
                && !matches!(context, Context::NotBefore(tail) if !matcher.paths(tail, head).is_empty())
        });
        heads.into_iter().map(|head| offer(head, head)).collect()
    };
    offers.sort_by_key(|offer| Reverse((offer.path.end, offer.end)));
    offers.dedup_by_key(|offer| offer.path.end);
    offers
}
