//! The token loop. Both front ends run this one, on every kind of input.

use super::{Driver, Slot};
use crate::tables::{RuleId, UNDECIDED};
use crate::unchecked::rarely;

/// A driver with its input and its actions.
pub(crate) trait Drive {
    type Item;

    /// The actions of the rules below this only build a token from constants and the text. They
    /// share one arm, so that a table chooses among them and not a jump.
    const CONSTRUCTORS: RuleId;
    /// Whether any other rule with a pattern has an action.
    const HAS_OTHERS: bool;
    /// See [`Driver::take`].
    const CHECKS_WATCH: bool;

    fn driver(&mut self) -> &mut Driver;

    /// Calls [`Driver::take_contested`].
    fn take_contested(&mut self) -> Option<RuleId>;

    /// [`Drive::CONSTRUCTORS`], or less for a grammar that is built at run time.
    #[inline(always)]
    fn constructors(&self) -> RuleId {
        Self::CONSTRUCTORS
    }

    /// Runs a constructor on the driver's token.
    fn construct(&mut self, rule: RuleId, slot: &mut Slot<Self::Item>);

    /// Runs any other rule on the driver's token.
    fn act(&mut self, rule: RuleId, slot: &mut Slot<Self::Item>);

    /// Moves the driver to the next match, unless an item is queued or the input gives none.
    fn advance(&mut self) -> Option<RuleId>;

    /// The first queued item, after [`Drive::advance`] has given no rule.
    fn dequeue(&mut self) -> Option<Self::Item>;
}

/// Sees what the loop is about to do, in order to undo it later.
pub(crate) trait Recorder<D: Drive> {
    /// Calls [`Drive::advance`], which may do more than move the cursor.
    #[inline(always)]
    fn advance(&mut self, run: &mut D) -> Option<RuleId> {
        run.advance()
    }

    /// The action of `rule`, which is no constructor, is about to run.
    #[inline(always)]
    fn before(&mut self, _run: &mut D, _rule: RuleId) {}
}

impl<D: Drive> Recorder<D> for () {}

/// The next item.
#[inline(always)]
pub(crate) fn next<D: Drive>(run: &mut D) -> Option<D::Item> {
    if D::CONSTRUCTORS > 0
        && let bound = run.constructors()
        && let Some(rule) = run.driver().take(bound, D::CHECKS_WATCH)
    {
        let mut slot = Slot::new();
        run.construct(rule, &mut slot);
        if slot.is_filled() {
            return slot.into_item();
        }
    }
    if D::HAS_OTHERS {
        next_inlined(run)
    } else {
        rarely();
        next_apart(run)
    }
}

/// A parser that asks for tokens in one place gets this in line, and any other gets a call.
#[inline]
fn next_inlined<D: Drive>(run: &mut D) -> Option<D::Item> {
    next_with(run, ())
}

#[inline(never)]
fn next_apart<D: Drive>(run: &mut D) -> Option<D::Item> {
    next_with(run, ())
}

/// The next item, under the eyes of `recorder`.
#[inline(always)]
pub(crate) fn next_with<D: Drive>(
    mut run: &mut D,
    mut recorder: impl Recorder<D>,
) -> Option<D::Item> {
    let mut slot = Slot::new();
    loop {
        let rule = match run.driver().take(UNDECIDED, D::CHECKS_WATCH) {
            Some(rule) => rule,
            None => {
                rarely();
                let Some(rule) = run.take_contested().or_else(|| recorder.advance(run)) else {
                    slot.put(run.dequeue());
                    break;
                };
                rule
            }
        };
        if rule < run.constructors() {
            run.construct(rule, &mut slot);
        } else {
            recorder.before(run, rule);
            run.act(rule, &mut slot);
        }
        if slot.is_filled() {
            break;
        }
        // The usual call takes one turn, and would pay for all that is hoisted out of the loop.
        run = core::hint::black_box(run);
    }
    slot.into_item()
}
