//! One rule of a builder: where it is active, what must follow it, and what it does.

use std::string::String;
use std::vec::Vec;

use super::Pattern;

/// A rule that has been added to a [`Builder`](super::Builder).
///
/// The methods from [`begin`](Self::begin) to [`stop`](Self::stop) each add a *step*, which does
/// what the method of that name does in an action. Steps run in the order of the calls.
#[derive(Clone, Debug)]
pub struct Rule<K> {
    pub(super) pattern: Pattern,
    pub(super) context: Option<Context>,
    pub(super) scope: Scope,
    pub(super) label: Option<String>,
    pub(super) action: Action<K, String>,
}

#[derive(Clone, Debug)]
pub(super) enum Context {
    Before(Pattern),
    NotBefore(Pattern),
}

/// The conditions that a rule is active in.
#[derive(Clone, Debug)]
pub(super) enum Scope {
    Inclusive,
    All,
    Named(Vec<String>),
}

/// What a rule does with its match. `C` stands for a condition.
#[derive(Clone, Debug)]
pub(super) struct Action<K, C> {
    pub steps: Vec<Step<K, C>>,
    pub kind: Option<K>,
    pub rejects: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Step<K, C> {
    Begin(C),
    Nest,
    End,
    Switch(C),
    Reset,
    More,
    Less(usize),
    Unput(usize),
    Emit(K),
    Stop,
}

impl<K> Rule<K> {
    pub(super) fn new(pattern: Pattern, kind: Option<K>) -> Self {
        let action = Action { steps: Vec::new(), kind, rejects: false };
        Self { pattern, context: None, scope: Scope::Inclusive, label: None, action }
    }

    /// Makes errors call the rule by `label`, such as its place in a file, and not by its number.
    pub fn label(&mut self, label: impl Into<String>) -> &mut Self {
        self.label = Some(label.into());
        self
    }

    /// Makes the rule active in just these conditions, as `<A, B>` does.
    pub fn within(&mut self, conditions: impl IntoIterator<Item: AsRef<str>>) -> &mut Self {
        self.scope = Scope::Named(conditions.into_iter().map(|it| it.as_ref().into()).collect());
        self
    }

    /// Makes the rule active in all conditions, as `<*>` does.
    pub fn everywhere(&mut self) -> &mut Self {
        self.scope = Scope::All;
        self
    }

    /// Makes the rule match only where `context` follows, as `a / b` does. A rule has one context.
    pub fn before(&mut self, context: Pattern) -> &mut Self {
        self.context = Some(Context::Before(context));
        self
    }

    /// Makes the rule match only where `context` does not follow, as `a / !b` does.
    pub fn not_before(&mut self, context: Pattern) -> &mut Self {
        self.context = Some(Context::NotBefore(context));
        self
    }

    /// Pushes `condition` on the stack.
    pub fn begin(&mut self, condition: impl Into<String>) -> &mut Self {
        self.then(Step::Begin(condition.into()))
    }

    /// Pushes the current condition once more.
    pub fn nest(&mut self) -> &mut Self {
        self.then(Step::Nest)
    }

    /// Pops the condition stack. On its last entry, that is an error of the run.
    pub fn end(&mut self) -> &mut Self {
        self.then(Step::End)
    }

    /// Replaces the top of the condition stack.
    pub fn switch(&mut self, condition: impl Into<String>) -> &mut Self {
        self.then(Step::Switch(condition.into()))
    }

    /// Goes back to a stack of just `Initial`.
    pub fn reset(&mut self) -> &mut Self {
        self.then(Step::Reset)
    }

    /// Makes the next token start where this one does.
    pub fn more(&mut self) -> &mut Self {
        self.then(Step::More)
    }

    /// Keeps the first `len` bytes of the text, and gives the rest back to the input.
    pub fn less(&mut self, len: usize) -> &mut Self {
        self.then(Step::Less(len))
    }

    /// Gives the last `count` characters back to the input, but never goes past the token's start.
    pub fn unput(&mut self, count: usize) -> &mut Self {
        self.then(Step::Unput(count))
    }

    /// Hands out `kind` before the rule's own token, with the span that the steps so far have left.
    pub fn emit(&mut self, kind: K) -> &mut Self {
        self.then(Step::Emit(kind))
    }

    /// Ends the run after this rule.
    pub fn stop(&mut self) -> &mut Self {
        self.then(Step::Stop)
    }

    /// After the rule's steps and its token, gives the next candidate at the same start its turn.
    pub fn reject(&mut self) -> &mut Self {
        self.action.rejects = true;
        self
    }

    fn then(&mut self, step: Step<K, String>) -> &mut Self {
        self.action.steps.push(step);
        self
    }
}

impl<K: Clone, C> Action<K, C> {
    /// Whether it does nothing but give its kind, if it has one.
    pub fn is_bare(&self) -> bool {
        self.steps.is_empty() && !self.rejects
    }

    /// The same action, with what `find` gives for each condition.
    pub fn resolve<D, E>(&self, find: impl Fn(&C) -> Result<D, E>) -> Result<Action<K, D>, E> {
        let resolve = |step: &Step<K, C>| {
            Ok(match *step {
                Step::Begin(ref condition) => Step::Begin(find(condition)?),
                Step::Nest => Step::Nest,
                Step::End => Step::End,
                Step::Switch(ref condition) => Step::Switch(find(condition)?),
                Step::Reset => Step::Reset,
                Step::More => Step::More,
                Step::Less(len) => Step::Less(len),
                Step::Unput(count) => Step::Unput(count),
                Step::Emit(ref kind) => Step::Emit(kind.clone()),
                Step::Stop => Step::Stop,
            })
        };
        let steps = self.steps.iter().map(resolve).collect::<Result<_, _>>()?;
        Ok(Action { steps, kind: self.kind.clone(), rejects: self.rejects })
    }
}
