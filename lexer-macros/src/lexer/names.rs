//! Joins the definitions and conditions of a lexer with those of the sets that it uses.

use syn::ext::IdentExt;

use super::syntax::Definition;
use crate::conditions::Declaration;
use crate::messages::Messages;

/// The number of a set, in the order of first use. The lexer's own items have none.
pub type Origin = Option<usize>;

#[derive(Default)]
pub struct Names {
    definitions: Vec<(Origin, String, Definition)>,
    conditions: Vec<(Origin, Declaration)>,
}

impl Names {
    pub fn define(&mut self, origin: Origin, definition: Definition) {
        self.definitions.push((origin, definition.name.unraw().to_string(), definition));
    }

    pub fn declare(&mut self, origin: Origin, condition: Declaration) {
        self.conditions.push((origin, condition));
    }

    /// Drops each definition of the sets `used` whose name `user` defines too.
    pub fn override_by(&mut self, user: Origin, used: &[usize]) {
        let own = self.definitions.iter().filter(|(origin, ..)| *origin == user);
        let own: Vec<_> = own.map(|(_, name, _)| name.clone()).collect();
        self.definitions.retain(|(origin, name, _)| {
            !(origin.is_some_and(|set| used.contains(&set)) && own.contains(name))
        });
    }

    /// Each condition once. Several sets, and the lexer too, can declare one in the same way.
    pub fn conditions(&mut self, messages: &mut Messages) -> Vec<Declaration> {
        let mut all: Vec<(Origin, Declaration)> = Vec::new();
        for (origin, own) in self.conditions.drain(..) {
            match all.iter_mut().find(|(its, other)| *its != origin && other.name == own.name) {
                Some((_, other)) if other.is_exclusive == own.is_exclusive => {
                    other.allowed = other.allowed.and(own.allowed);
                }
                Some(_) => {
                    let text = format!(
                        "the condition `{}` is declared both inclusive and exclusive; rename one",
                        own.name
                    );
                    messages.error(own.name.span(), text);
                }
                None => all.push((origin, own)),
            }
        }
        all.into_iter().map(|(_, condition)| condition).collect()
    }

    /// The definitions that nothing overrides.
    pub fn definitions(self, messages: &mut Messages) -> Vec<Definition> {
        let (mut definitions, mut shared) = (Vec::new(), Vec::<(usize, String)>::new());
        for (origin, name, definition) in self.definitions {
            if let Some(set) = origin {
                if shared.iter().any(|(its, other)| *its != set && *other == name) {
                    let text = format!(
                        "two sets define `{name}`; choose by a `let {name}` beside their `use`s, or rename one"
                    );
                    messages.error(definition.name.span(), text);
                    continue;
                }
                shared.push((set, name));
            }
            definitions.push(definition);
        }
        definitions
    }
}
