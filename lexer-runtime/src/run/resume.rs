//! Leaves a run between two items, and takes it up again.

use core::borrow::BorrowMut;

use super::{Host, Rules, Run, State};
use crate::driver::{Carried, Driver};
use crate::input::Input;
use crate::text::{Operations, Text};

impl<'s, X: Text + ?Sized, C: crate::grammar::Condition, T, E> State<'s, X, C, T, E> {
    /// The state of a `driver` that has been resumed on `text`.
    pub fn resumed<L: Rules>(driver: Driver, text: &'s X) -> Self {
        let mut state = Self::new(driver, Input::whole(text));
        if L::LISTS_CONDITIONS {
            state.listing.follow(&state.driver, 0);
        }
        state
    }
}

impl<'s, L: Rules, S: Host<'s, L, T, E>, T, E, H: BorrowMut<L>> Run<'s, L, S, T, E, H> {
    /// The cursor's offset in the text at hand, whatever item is shown.
    pub(crate) fn cursor(&self) -> usize {
        let shown = self.state.queue.0.as_ref().and_then(|lists| lists.shown.as_ref());
        shown.map_or(self.state.driver.token().end, |(_, own)| own.end)
    }

    /// Whether the run is in its own input, with no item queued and no text to insert.
    pub(crate) fn is_idle(&self) -> bool {
        let lists = self.state.queue.0.as_deref();
        self.state.input.own_rest().is_some()
            && lists.is_none_or(|lists| lists.items.is_empty() && lists.insertions.is_empty())
    }

    /// What the run carries past its cursor, if it can be left there, and the cursor's offset in the input.
    pub(crate) fn carried(&self) -> Option<(Carried, usize)> {
        if !self.is_idle() {
            return None;
        }
        let (driver, at) = (&self.state.driver, self.cursor());
        let carried = driver.carried(self.holder.borrow().grammar(), self.text().raw(), at)?;
        Some((carried, driver.span(at..at).end))
    }

    /// Whether the block `post` has had its turn.
    pub(crate) fn has_finished(&mut self) -> &mut bool {
        &mut self.state.has_finished
    }
}
