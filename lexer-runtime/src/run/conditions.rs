//! The condition stack.

use alloc::vec::Vec;
use core::fmt::Debug;
use core::ops::Range;

use smallvec::SmallVec;

use super::engine::Engine;
use super::trail::Trail;
use crate::error::{Fault, Limit, Misuse};
use crate::position::Site;
use crate::tables::ConditionId;

/// The enum of a lexer's conditions. The macros implement this.
pub trait Condition: Copy + Eq + Debug + Send + Sync + 'static {
    /// Every condition, `Initial` first.
    const ALL: &'static [Self];

    /// This condition's place in [`Condition::ALL`].
    fn index(self) -> u16;
}

/// A change to the condition stack. No other crate can name it.
#[derive(Clone, Copy)]
pub enum Steer<C> {
    Begin(C),
    End,
    Switch(C),
}

impl<C: PartialEq> Steer<C> {
    /// Whether it leaves a stack with this top as it is.
    pub(crate) fn keeps(&self, top: C) -> bool {
        matches!(self, Self::Switch(condition) if *condition == top)
    }

    /// Whether the change can come up in an error, now or at the end of input.
    pub(crate) fn needs_site(&self) -> bool {
        !matches!(self, Self::Switch(_))
    }
}

/// The entries under the top, which is the matcher's condition, and the tokens that covered them.
#[derive(Clone)]
pub(crate) struct Stack {
    entries: SmallVec<[(ConditionId, Range<usize>); 4]>,
    /// The tokens of the lowest entries, once their text is no longer at hand.
    sites: Vec<Site>,
    pub(super) trail: Trail<Covered>,
    /// A parser has changed no entry below this index since [`Stack::copy_to`].
    pub(super) steered: usize,
}

/// An entry that has left the stack.
#[derive(Clone)]
pub(super) struct Covered {
    condition: ConditionId,
    token: Range<usize>,
    site: Option<Site>,
}

impl Covered {
    /// As [`Stack::resolve`].
    pub fn resolve(&mut self, site: impl FnOnce(Range<usize>) -> Site) {
        self.site.get_or_insert_with(|| site(self.token.clone()));
    }
}

impl Stack {
    #[inline(always)]
    pub fn owns_memory(&self) -> bool {
        self.entries.spilled() | (self.sites.capacity() > 0) | self.trail.owns_memory()
    }

    #[inline(always)]
    pub fn new() -> Self {
        Self { entries: SmallVec::new(), sites: Vec::new(), trail: Trail::NONE, steered: 0 }
    }

    /// The number of entries, with the top.
    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.entries.len() + 1
    }

    #[inline(always)]
    pub fn push(&mut self, covered: ConditionId, token: Range<usize>) {
        self.entries.push((covered, token));
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<ConditionId> {
        let (condition, token) = self.entries.pop()?;
        let index = self.entries.len();
        self.trail.popped(index, || Covered {
            condition,
            token,
            site: self.sites.get(index).cloned(),
        });
        if !self.sites.is_empty() {
            self.sites.truncate(index);
        }
        Some(condition)
    }

    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }

    /// Works out the sites of all tokens, while their text is still at hand.
    pub fn resolve(&mut self, mut site: impl FnMut(Range<usize>) -> Site) {
        let open = &self.entries[self.sites.len()..];
        self.sites.extend(open.iter().map(|(_, token)| site(token.clone())));
    }

    /// The conditions that `begin` entered, innermost first, and where. Call `resolve` first.
    pub fn begun(&self, top: ConditionId) -> impl Iterator<Item = (ConditionId, &Site)> {
        let conditions = [top].into_iter().chain(self.entries.iter().rev().map(|entry| entry.0));
        conditions.zip(self.sites.iter().rev())
    }

    /// Brings `copy` up to date with what a parser has done to the entries.
    pub(super) fn copy_to(&mut self, copy: &mut SmallVec<[ConditionId; 8]>) {
        copy.truncate(core::mem::replace(&mut self.steered, usize::MAX));
        copy.extend(self.entries[copy.len()..].iter().map(|entry| entry.0));
    }

    /// Says that the top began at `site`. Call `resolve` first.
    pub(super) fn move_top_to(&mut self, site: Site) {
        self.sites.pop();
        self.sites.push(site);
    }

    /// Has the trail guard the entries, and gives the depth.
    #[inline]
    pub(super) fn guard(&mut self) -> usize {
        self.trail.guard(self.entries.len());
        self.depth()
    }

    pub(super) fn cut_to(&mut self, depth: usize) {
        self.entries.truncate(depth - 1);
        self.sites.truncate(depth - 1);
    }

    /// Makes an entry from the trail the last one again.
    pub(super) fn put_back(&mut self, index: usize, entry: Covered) {
        self.cut_to(index + 1);
        self.entries.push((entry.condition, entry.token));
        self.sites.extend(entry.site);
    }
}

/// The stack again, with the top, as the slice of its own type that `conditions` returns. It is
/// empty until the first `begin`.
pub(crate) type Listing<C> = SmallVec<[C; 16]>;

impl Engine {
    /// Makes a change that the token at `token` asks for.
    #[inline(always)]
    pub(super) fn steer<C: Condition>(
        &mut self,
        listing: &mut Listing<C>,
        steer: Steer<C>,
        token: Range<usize>,
    ) -> Result<(), Fault> {
        let top = match steer {
            Steer::Begin(condition) => {
                let limit = self.grammar.limits.max_condition_depth;
                if self.stack.depth() >= limit {
                    self.stop();
                    return Err(Fault::Limit(Limit::MaxConditionDepth, limit));
                }
                let covered = self.reading.matcher.condition();
                if listing.is_empty() {
                    listing.push(C::ALL[usize::from(covered)]);
                }
                listing.push(condition);
                self.stack.push(covered, token);
                condition.index()
            }
            Steer::End => {
                let Some(uncovered) = self.stack.pop() else {
                    return Err(Fault::Misuse(Misuse::EndOfLastCondition));
                };
                listing.pop();
                uncovered
            }
            Steer::Switch(condition) => {
                if let Some(top) = listing.last_mut() {
                    *top = condition;
                }
                condition.index()
            }
        };
        self.reading.matcher.set_condition(top);
        Ok(())
    }

    /// Brings `listing` into line with the stack, whose first `untouched` entries it still has.
    pub(super) fn relist<C: Condition>(&self, listing: &mut Listing<C>, untouched: usize) {
        listing.truncate(untouched);
        let rest = self.stack.entries[listing.len()..].iter().map(|entry| entry.0);
        let rest = rest.chain([self.reading.matcher.condition()]);
        listing.extend(rest.map(|condition| C::ALL[usize::from(condition)]));
    }
}
