//! The conditions of a grammar, as both front ends declare them and refer to them.

use lexer_compiler::grammar::{Condition, ConditionId, Grammar};
use lexer_compiler::order::sort;
use lexer_compiler::source::Place;
use lexer_compiler::text::unknown;
use lexer_compiler::warning::Allowed;
use proc_macro2::{Ident, Span};

use crate::messages::Messages;

pub struct Declaration {
    pub name: Ident,
    pub is_exclusive: bool,
    pub allowed: Allowed,
}

/// The conditions that a rule is active in.
pub enum Scope {
    Inclusive,
    All,
    Named(Vec<Ident>),
}

/// Each list starts with `Initial`.
pub struct Conditions {
    /// The variants of the enum of conditions.
    pub idents: Vec<Ident>,
    pub list: Vec<Condition>,
    pub places: Vec<(Place, Allowed)>,
    /// Says how the front end declares a name.
    advice: fn(&Ident) -> String,
}

impl Conditions {
    pub fn new(
        declared: &[Declaration],
        advice: fn(&Ident) -> String,
        messages: &mut Messages,
    ) -> Self {
        let mut all = Self {
            idents: vec![Ident::new("Initial", Span::call_site())],
            list: vec![Condition::initial()],
            places: vec![(messages.place(Span::call_site()), Allowed::default())],
            advice,
        };
        for &Declaration { ref name, is_exclusive, allowed } in declared {
            match all.find(name) {
                Some(ConditionId::INITIAL) => {
                    messages.error(
                        name.span(),
                        "`Initial` always exists, and is inclusive; remove it here",
                    );
                }
                Some(_) => {
                    messages.error(
                        name.span(),
                        format!("the condition `{name}` is declared twice; remove one"),
                    );
                }
                None if all.list.len() == Grammar::MOST_CONDITIONS => {
                    let text =
                        format!("a lexer can have at most {} conditions", Grammar::MOST_CONDITIONS);
                    messages.error(name.span(), text);
                    break;
                }
                None => {
                    all.idents.push(name.clone());
                    all.list.push(Condition { name: name.to_string(), is_exclusive });
                    all.places.push((messages.place(name.span()), allowed));
                }
            }
        }
        all
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.list.iter().map(|condition| condition.name.as_str())
    }

    pub fn find(&self, name: &Ident) -> Option<ConditionId> {
        let name = name.to_string();
        self.names().position(|known| known == name).map(|index| ConditionId(index as u16))
    }

    /// Finds `name`, or reports that it is not declared.
    pub fn require(&self, name: &Ident, messages: &mut Messages) -> Option<ConditionId> {
        let id = self.find(name);
        if id.is_none() {
            let text = unknown("condition", &name.to_string(), self.names(), &(self.advice)(name));
            messages.error(name.span(), text);
        }
        id
    }

    /// The conditions that pass `test`.
    pub fn filter(&self, test: &dyn Fn(ConditionId, &Condition) -> bool) -> Vec<ConditionId> {
        let all = (0..).map(ConditionId).zip(&self.list);
        all.filter(|&(id, condition)| test(id, condition)).map(|(id, _)| id).collect()
    }

    /// The conditions of `scope`, in order.
    pub fn resolve(&self, scope: &Scope, messages: &mut Messages) -> Vec<ConditionId> {
        match scope {
            Scope::Inclusive => self.filter(&|_, condition| !condition.is_exclusive),
            Scope::All => self.filter(&|_, _| true),
            Scope::Named(names) => {
                in_order(names.iter().filter_map(|name| self.require(name, messages)).collect())
            }
        }
    }
}

/// Sorts `ids`, and keeps each once.
pub fn in_order(mut ids: Vec<ConditionId>) -> Vec<ConditionId> {
    sort(&mut ids, |id| id.index());
    ids.dedup();
    ids
}
