//! The condition stack.

use alloc::vec::Vec;
use core::fmt::Debug;
use core::ops::Range;

use smallvec::SmallVec;

use crate::position::Site;
use crate::tables::ConditionId;

/// The enum of a lexer's conditions. The macros implement this.
pub trait Condition: Copy + Eq + Debug + Send + Sync + 'static {
    /// Every condition, `Initial` first.
    const ALL: &'static [Self];

    /// This condition's place in [`Condition::ALL`].
    fn index(self) -> u16;
}

/// The entries under the top, which is the matcher's condition, and the tokens that covered them.
#[derive(Clone, Default)]
pub(crate) struct Stack {
    entries: SmallVec<[(ConditionId, Range<usize>); 4]>,
    /// The tokens of the lowest entries, once their text is no longer at hand.
    sites: Vec<Site>,
}

impl Stack {
    #[inline(always)]
    pub fn new() -> Self {
        Self { entries: SmallVec::new_const(), sites: Vec::new() }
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
        let (uncovered, _) = self.entries.pop()?;
        if !self.sites.is_empty() {
            self.sites.truncate(self.entries.len());
        }
        Some(uncovered)
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.sites.clear();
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
}

/// The stack again, with the top, as the slice of its own type that `conditions` returns. It is
/// empty until the first `begin`.
pub(crate) type Listing<C> = SmallVec<[C; 16]>;
