//! The conditions of a grammar, by name and by number.

use std::collections::BTreeMap;
use std::format;
use std::string::String;
use std::vec::Vec;

use lexer_compiler::grammar::{self, ConditionId, Grammar};
use lexer_compiler::text::{printable, unknown};

use super::rule::Scope;

/// Suggesting a name takes time in the square of this.
const LONGEST_NAME: usize = 100;

/// A condition of one [`Grammar`](super::Grammar), for the methods of a run such as `begin`.
///
/// A run that is given a condition of another grammar may panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Condition(u16);

impl Condition {
    /// The condition that each run starts in. Its name is `Initial`.
    pub const INITIAL: Self = Self(0);

    pub(super) fn id(self) -> ConditionId {
        ConditionId(self.0)
    }
}

/// The runtime finds a condition by its number in a constant list, so this has all that can exist.
impl crate::Condition for Condition {
    const ALL: &'static [Self] = &{
        let (mut all, mut index) = ([Self::INITIAL; Grammar::MOST_CONDITIONS], 0);
        while index < all.len() {
            all[index] = Self(index as u16);
            index += 1;
        }
        all
    };

    #[inline(always)]
    fn index(self) -> u16 {
        self.0
    }
}

/// All conditions of a grammar, `Initial` first. Errors are the text of a message.
pub(super) struct Conditions {
    pub list: Vec<grammar::Condition>,
    by_name: BTreeMap<String, Condition>,
}

impl Conditions {
    pub fn new(declared: &[grammar::Condition]) -> Result<Self, String> {
        if declared.len() >= Grammar::MOST_CONDITIONS {
            let most = Grammar::MOST_CONDITIONS;
            return Err(format!("a grammar can have at most {most} conditions"));
        }
        let mut all = Self { list: Vec::new(), by_name: BTreeMap::new() };
        for (number, condition) in
            (0..).zip([&grammar::Condition::initial()].into_iter().chain(declared))
        {
            let name = short(&condition.name)?;
            match all.by_name.insert(name.into(), Condition(number)) {
                None => all.list.push(condition.clone()),
                Some(Condition::INITIAL) => {
                    return Err(
                        "`Initial` always exists, and is inclusive; do not declare it".into()
                    );
                }
                Some(_) => {
                    return Err(format!("the condition `{}` is declared twice", printable(name)));
                }
            }
        }
        Ok(all)
    }

    pub fn name(&self, condition: Condition) -> &str {
        &self.list[condition.id().index()].name
    }

    pub fn find(&self, name: &str) -> Option<Condition> {
        self.by_name.get(name).copied()
    }

    /// The condition that a rule refers to as `name`.
    pub fn require(&self, name: &str) -> Result<Condition, String> {
        let known = self.list.iter().map(|condition| condition.name.as_str());
        self.find(short(name)?)
            .ok_or_else(|| printable(&unknown("condition", name, known, "declare it")))
    }

    /// The conditions of `scope`, in order and each once.
    pub fn resolve(&self, scope: &Scope) -> Result<Vec<ConditionId>, String> {
        let all = (0..).map(ConditionId).zip(&self.list);
        Ok(match scope {
            Scope::Inclusive => all.filter(|(_, it)| !it.is_exclusive).map(|(id, _)| id).collect(),
            Scope::All => all.map(|(id, _)| id).collect(),
            Scope::Named(names) if names.is_empty() => {
                return Err("its list of conditions is empty, so it is never active".into());
            }
            Scope::Named(names) => {
                let ids = names.iter().map(|name| self.require(name).map(Condition::id));
                let mut ids = ids.collect::<Result<Vec<_>, _>>()?;
                ids.sort_unstable();
                ids.dedup();
                ids
            }
        })
    }
}

fn short(name: &str) -> Result<&str, String> {
    let Some((cut, _)) = name.char_indices().nth(LONGEST_NAME) else { return Ok(name) };
    let start = printable(&name[..cut]);
    Err(format!("the name of the condition `{start}...` has more than {LONGEST_NAME} characters"))
}
