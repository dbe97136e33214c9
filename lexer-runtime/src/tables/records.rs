//! Typed views of the sections that hold records. These are read off the hot path.

use lexer_format::{Condition, Rule, SpecialRule, from_pair};

use super::{Class, ConditionId, LookClass, Op, Quote, RuleId, Special, State, StateId, Tables};

impl Tables {
    /// Whether any [`Quote`] is tripled.
    #[cfg(feature = "lanes")]
    pub(crate) const fn has_triples(&self) -> bool {
        let mut words = self.sections.quotes;
        while let Some((quote, rest)) = words.split_first_chunk() {
            if Quote::decode(quote).is_triple {
                return true;
            }
            words = rest;
        }
        false
    }

    #[inline(always)]
    pub(crate) fn state(&self, state: StateId) -> State {
        State::decode(&self.sections.states.as_chunks().0[self.row(state)])
    }

    #[inline]
    pub(crate) fn look_class(&self, class: Class) -> LookClass {
        LookClass::ALL[usize::from(self.sections.look_classes[class.0])]
    }

    /// The rules that `state` accepts, best first, each with the mask of looks that may follow.
    #[inline(always)]
    pub(crate) fn accepts(&self, state: StateId) -> impl Iterator<Item = (RuleId, u16)> {
        let at = from_pair(self.sections.accepts_of.as_chunks().0[self.row(state)]);
        let list = &self.sections.accepts[at..];
        list[1..=2 * usize::from(list[0])].as_chunks().0.iter().map(|&[rule, looks]| (rule, looks))
    }

    #[inline(always)]
    pub(crate) fn rule(&self, rule: RuleId) -> Rule {
        Rule::decode(&self.sections.rules.as_chunks().0[usize::from(rule)])
    }

    #[inline(always)]
    pub(crate) fn op(&self, index: usize) -> Op {
        Op::decode(&self.sections.ops.as_chunks().0[index])
    }

    #[inline(always)]
    pub(crate) fn set_has(&self, set: usize, class: Class) -> bool {
        self.sections.sets[set + class.0 / 16] >> (class.0 % 16) & 1 == 1
    }

    pub(crate) fn quotes(&self) -> impl Iterator<Item = Quote> {
        self.sections.quotes.as_chunks().0.iter().map(Quote::decode)
    }

    /// The first rule of this kind in `condition` that was written after the rule `after`.
    #[inline(always)]
    pub(crate) fn special(
        &self,
        kind: Special,
        condition: ConditionId,
        after: Option<RuleId>,
    ) -> Option<RuleId> {
        let Condition { first_special, specials, .. } = self.condition(condition);
        if specials & kind.bit() == 0 {
            return None;
        }
        for words in &self.sections.specials.as_chunks().0[first_special.into()..] {
            let each = SpecialRule::decode(words);
            if each.special == kind as u16 && each.condition == condition && Some(each.rule) > after
            {
                return Some(each.rule);
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn condition(&self, condition: ConditionId) -> Condition {
        Condition::decode(&self.sections.conditions.as_chunks().0[usize::from(condition)])
    }

    #[inline]
    pub(crate) fn is_exclusive(&self, condition: ConditionId) -> bool {
        self.condition(condition).is_exclusive
    }

    /// Whether `condition` has an `indent`, `dedent` or `nodent` rule.
    #[inline]
    pub(crate) fn has_layout(&self, condition: ConditionId) -> bool {
        self.condition(condition).specials & Special::LAYOUT != 0
    }
}
