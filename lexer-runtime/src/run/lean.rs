//! Lets a run's state be dropped at once while it owns no memory, as most do on short input.
//!
//! Dropping it field by field takes a jump for each, and a tenth of the time of a line of code.

use core::mem::{ManuallyDrop, replace};
use core::ops::{Deref, DerefMut};

use super::engine::{Engine, Reading};
use super::state::State;

pub(crate) struct Lean(ManuallyDrop<State>);

impl Lean {
    #[inline(always)]
    pub fn new(state: State) -> Self {
        Self(ManuallyDrop::new(state))
    }

    /// A field that can own memory must count here, or it leaks.
    #[inline(always)]
    fn owns_memory(&self) -> bool {
        let State { engine, map, journal, lines: _, has_begun: _ } = &**self;
        let Engine { reading, stack, ended, grammar: _, depth: _, is_over: _ } = engine;
        let Reading { matcher, layout, cascade, .. } = reading;
        matcher.owns_memory()
            | layout.owns_memory()
            | cascade.owns_memory()
            | stack.owns_memory()
            | ended.spilled()
            | (map.edits.capacity() > 0)
            | map.name.is_some()
            | journal.is_some()
    }

    #[cold]
    fn free(&mut self) {
        let empty = State::new(self.engine.grammar);
        drop(replace(&mut *self.0, empty));
    }
}

impl Drop for Lean {
    #[inline]
    fn drop(&mut self) {
        if self.owns_memory() {
            self.free();
        }
    }
}

impl Deref for Lean {
    type Target = State;

    #[inline(always)]
    fn deref(&self) -> &State {
        &self.0
    }
}

impl DerefMut for Lean {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut State {
        &mut self.0
    }
}
