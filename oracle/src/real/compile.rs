//! Does for a [`Spec`] what the front end of `lexer!` does for its input.

use lexer_compiler::automaton::{self, Automata};
use lexer_compiler::grammar::{self, Change, Condition, ConditionId, Grammar, Options, Special};
use lexer_compiler::pattern::{self, Flags};
use lexlane::__private::{Limits, OwnedGrammar};

use crate::naive::expr::Expr;
use crate::naive::spec::{CONDITIONS, Context, Event, Rule, Spec, Step, Trigger, Value};

/// Random patterns can explode, and those are not worth the wait.
const MAX_STATES: usize = 6000;

/// The first rules that only make a token are constructors.
pub(crate) const PLAIN: u16 = 6;

pub(super) fn load(words: Vec<u16>) -> OwnedGrammar {
    OwnedGrammar::new(words, &CONDITIONS, Limits::DEFAULT)
}

pub struct Compiled {
    pub spec: Spec,
    pub(super) automata: Automata,
    /// For each of the runtime's rules its place in `spec`. `pre` and the padding have none.
    pub(crate) places: Vec<Option<usize>>,
    /// Without a `pre`, which takes short inputs another way, and with one.
    pub(crate) loaded: [OwnedGrammar; 2],
    /// The tables of each.
    pub words: [Vec<u16>; 2],
}

/// The tables, or `None` if they are too large.
pub fn compile(spec: &Spec) -> Option<Compiled> {
    compile_within(spec, MAX_STATES)
}

pub fn compile_within(spec: &Spec, max_states: usize) -> Option<Compiled> {
    let is_plain =
        |&place: &usize| spec.rules[place].is_bare() && spec.rules[place].value == Value::Token;
    let all = || 0..spec.rules.len();
    let mut places: Vec<_> = all().filter(is_plain).map(Some).collect();
    places.resize(PLAIN.into(), None);
    places.extend(Vec::from_iter(all().map(Some).filter(|place| !places.contains(place))));

    let pre =
        |conditions| grammar::Rule::new(grammar::Trigger::Special(Special::Pre), conditions, 0);
    let rules = places.iter().map(|place| place.map_or(pre(Vec::new()), |place| rule(spec, place)));
    let rules = rules.chain([pre(vec![ConditionId::INITIAL])]).collect();
    places.push(None);
    let condition =
        |(&is_exclusive, name): (&bool, &str)| Condition { name: name.into(), is_exclusive };
    let (is_text, first_match) = (spec.is_text, spec.first_match);
    let mut grammar = Grammar {
        options: Options { is_text, first_match, max_states: Some(max_states) },
        conditions: spec.exclusive.iter().zip(CONDITIONS).map(condition).collect(),
        rules,
    };
    let automata = automaton::explore(&grammar).ok()?;
    let with_pre = automaton::assemble(&grammar, &automata).ok()?;
    grammar.rules.last_mut()?.conditions.clear();
    let words = [automaton::assemble(&grammar, &automata).ok()?, with_pre];
    let loaded = words.clone().map(load);
    Some(Compiled { spec: spec.clone(), automata, places, loaded, words })
}

fn rule(spec: &Spec, place: usize) -> grammar::Rule {
    let rule @ Rule { steps, .. } = &spec.rules[place];
    let is_text = spec.is_text;
    let flags = Flags::of_lexer(is_text);
    let hir_with = |expr: &Expr, flags| {
        let regex = expr.regex();
        pattern::parse(&regex, flags).unwrap_or_else(|_| panic!("{regex} is no regex"))
    };
    let hir = |expr| hir_with(expr, flags);
    let trigger = match &rule.trigger {
        Trigger::Pattern(head, context) => grammar::Trigger::Pattern(
            match context {
                Context::Before(_) => hir_with(head, flags.before_context()),
                _ => hir(head),
            },
            match context {
                Context::None => grammar::Context::None,
                Context::Before(tail) => grammar::Context::Before(hir(tail)),
                Context::NotBefore(tail) => grammar::Context::NotBefore(hir(tail)),
            },
        ),
        Trigger::Event(event) => grammar::Trigger::Special(match event {
            Event::Eof => Special::Eof,
            Event::Indent => Special::Indent,
            Event::Dedent => Special::Dedent,
            Event::Nodent => Special::Nodent,
        }),
    };
    let id = |condition: usize| ConditionId(condition as u16);
    // The macro's prediction can be missing or wrong, and that may only cost time.
    let change = steps.iter().find_map(|step| match *step {
        _ if place % 5 == 3 => None,
        _ if place % 5 == 4 => Some(Change::Switch(ConditionId::INITIAL)),
        Step::Begin(condition) => Some(Change::Begin(id(condition))),
        Step::Switch(condition) => Some(Change::Switch(id(condition))),
        Step::End | Step::Close => Some(Change::End),
        _ => None,
    });
    grammar::Rule {
        is_skip: rule.is_bare() && rule.value == Value::Nothing,
        is_blank: rule.is_blank,
        can_reject: rule.guard.is_some()
            || steps.iter().any(|step| matches!(step, Step::RejectUnless(_))),
        change: change.unwrap_or(Change::None),
        gives_back: place % 3 == 1,
        groups: (0..rule.groups).map(|number| format!("g{number}")).collect(),
        ..grammar::Rule::new(
            trigger,
            rule.conditions.iter().copied().map(id).collect(),
            place as u16,
        )
    }
}
