//! The checked grammar. Both front ends produce this, and it knows nothing of Rust syntax.

pub use lexer_format::Special;
use regex_syntax::hir::{Class, Hir, HirKind};

/// A rule's place in [`Grammar::rules`], by which the runtime names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RuleId(pub u16);

/// A condition's place in [`Grammar::conditions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ConditionId(pub u16);

impl RuleId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl ConditionId {
    pub const INITIAL: Self = Self(0);

    pub fn index(self) -> usize {
        self.0.into()
    }
}

pub struct Grammar {
    pub options: Options,
    /// `Initial` comes first.
    pub conditions: Vec<Condition>,
    /// At most [`Grammar::MOST_RULES`].
    pub rules: Vec<Rule>,
}

#[derive(Clone, Copy)]
pub struct Options {
    /// Whether the input is `str`. If not, it is `[u8]`.
    pub is_text: bool,
    pub first_match: bool,
    /// Without it, the limit is [`Options::USUAL_STATES`] and one more for each character of the
    /// rules that have no repeats, such as key words.
    pub max_states: Option<usize>,
}

impl Options {
    /// States are 16 bits wide.
    pub const MOST_STATES: usize = 65_000;
    pub const USUAL_STATES: usize = 20_000;
    pub const DEFAULT: Self = Self { is_text: true, first_match: false, max_states: None };
}

#[derive(Clone)]
pub struct Condition {
    pub name: String,
    pub is_exclusive: bool,
}

impl Condition {
    pub fn initial() -> Self {
        Self { name: "Initial".into(), is_exclusive: false }
    }
}

/// One pattern with what the scanner must know of its action. `a | b => x` makes two.
pub struct Rule {
    pub trigger: Trigger,
    pub conditions: Vec<ConditionId>,
    /// The lower rank wins a tie. No two rules with patterns have the same.
    pub rank: u16,
    /// The action does nothing.
    pub is_skip: bool,
    /// `#[blank]`.
    pub is_blank: bool,
    /// It has a guard, or its action may reject.
    pub can_reject: bool,
    /// What the action usually does to the condition. Only speed depends on this.
    pub change: Change,
    /// Whether the action usually gives its whole match back. Only speed depends on this.
    pub gives_back: bool,
    /// The groups that the runtime must find, in the order of their slots.
    pub groups: Vec<String>,
}

pub enum Trigger {
    Pattern(Hir, Context),
    /// Rules of one kind are tried in the order of their ids.
    Special(Special),
}

impl Trigger {
    /// Whether a match moves the lexer on. That of `"" / context` does not, although it competes
    /// with the length of its context.
    pub fn takes_text(&self) -> bool {
        matches!(self, Self::Pattern(head, _) if !matches!(head.kind(), HirKind::Empty))
    }
}

#[derive(Clone)]
pub enum Context {
    None,
    Before(Hir),
    NotBefore(Hir),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    None,
    Begin(ConditionId),
    Switch(ConditionId),
    End,
}

impl Grammar {
    /// Rule ids are 16 bits wide, and a context takes up to two more.
    pub const MOST_RULES: usize = 20_000;
    pub const MOST_CONDITIONS: usize = 4096;
    /// The most times that rules are active in conditions, all counted together.
    pub const MOST_ACTIVE: usize = 1 << 21;

    pub fn condition_ids(&self) -> impl Iterator<Item = ConditionId> + use<> {
        (0..self.conditions.len() as u16).map(ConditionId)
    }

    pub fn rules_in(&self, condition: ConditionId) -> impl Iterator<Item = (RuleId, &Rule)> {
        (0..)
            .map(RuleId)
            .zip(&self.rules)
            .filter(move |(_, rule)| rule.conditions.contains(&condition))
    }

    /// The conditions that have an `indent`, `dedent` or `nodent` rule.
    pub fn layout_conditions(&self) -> Vec<ConditionId> {
        let is_layout = |rule: &&Rule| {
            matches!(
                rule.trigger,
                Trigger::Special(Special::Indent | Special::Dedent | Special::Nodent)
            )
        };
        self.rules.iter().filter(is_layout).flat_map(|rule| rule.conditions.clone()).collect()
    }

    /// For each condition, the one that `end` most likely returns to from it.
    pub fn likely_returns(&self) -> Vec<ConditionId> {
        // For each condition: whether it begins in itself, whether `switch` enters it, and the
        // first other one that it begins in.
        let mut entries = vec![(false, false, None); self.conditions.len()];
        for rule in &self.rules {
            match rule.change {
                Change::Begin(inner) => {
                    let (nests, _, outer) = &mut entries[inner.index()];
                    *nests |= rule.conditions.contains(&inner);
                    *outer = outer.or(rule.conditions.iter().copied().find(|&id| id != inner));
                }
                Change::Switch(target) => entries[target.index()].1 = true,
                Change::None | Change::End => {}
            }
        }
        let likely = |(inner, (nests, is_switched_to, outer)): (_, (bool, bool, Option<_>))| {
            // A condition that is entered without `begin` nests in itself, as code does in braces.
            let is_home = inner == ConditionId::INITIAL || is_switched_to;
            if is_home && nests { inner } else { outer.unwrap_or(ConditionId::INITIAL) }
        };
        self.condition_ids().zip(entries).map(likely).collect()
    }
}

impl Rule {
    /// A rule whose action only makes a token.
    pub fn new(trigger: Trigger, conditions: Vec<ConditionId>, rank: u16) -> Self {
        let (change, groups) = (Change::None, Vec::new());
        Self {
            trigger,
            conditions,
            rank,
            is_skip: false,
            is_blank: false,
            can_reject: false,
            gives_back: false,
            change,
            groups,
        }
    }

    /// Whether it offers only the match that the `regex` crate would find.
    pub fn is_lazy(&self) -> bool {
        match &self.trigger {
            Trigger::Pattern(head, Context::Before(tail)) => {
                has_lazy_repeat(head) || has_lazy_repeat(tail)
            }
            Trigger::Pattern(head, _) => has_lazy_repeat(head),
            Trigger::Special(_) => false,
        }
    }

    /// Whether it may match and yet not take the token.
    pub fn can_decline(&self) -> bool {
        self.can_reject || matches!(self.trigger, Trigger::Pattern(_, Context::NotBefore(_)))
    }
}

fn has_lazy_repeat(hir: &Hir) -> bool {
    matches!(hir.kind(), HirKind::Repetition(repeat) if !repeat.greedy)
        || hir.kind().subs().iter().any(has_lazy_repeat)
}

/// The ranges of a class, as code points or bytes.
pub fn class_ranges(class: &Class) -> Vec<(u32, u32)> {
    match class {
        Class::Unicode(class) => {
            class.ranges().iter().map(|r| (r.start().into(), r.end().into())).collect()
        }
        Class::Bytes(class) => {
            class.ranges().iter().map(|r| (r.start().into(), r.end().into())).collect()
        }
    }
}
