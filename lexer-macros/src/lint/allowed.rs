//! The names of the warnings, and how they are switched off.

use quote::quote;
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token};

#[derive(Clone, Copy)]
pub enum Lint {
    UnreachableRule,
    UnreachableCondition,
    BeginWithoutEnd,
    UnusedDefinition,
    RegexInLiteral,
    GreedyDot,
    SwallowedLineStart,
}

impl Lint {
    /// In the order of the variants.
    pub const NAMES: [&str; 7] = [
        "unreachable_rule",
        "unreachable_condition",
        "begin_without_end",
        "unused_definition",
        "regex_in_literal",
        "greedy_dot",
        "swallowed_line_start",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// A set of warnings that are switched off.
#[derive(Clone, Copy, Default)]
pub struct Allowed(u8);

impl Allowed {
    pub const ALL: Self = Self(u8::MAX);

    pub fn has(self, lint: Lint) -> bool {
        self.0 >> lint as u8 & 1 == 1
    }

    pub fn with(self, lint: Lint) -> Self {
        Self(self.0 | 1 << lint as u8)
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The warning that `name` stands for.
    pub fn named(name: &syn::Ident) -> Option<Self> {
        Lint::NAMES.iter().position(|known| name == known).map(|bit| Self(1 << bit))
    }

    /// Takes our names out of each `#[allow(..)]`, since the compiler does not know them.
    pub fn take(attributes: &mut Vec<Attribute>) -> Self {
        let mut allowed = Self::default();
        attributes.retain_mut(|attribute| {
            let Meta::List(list) = &mut attribute.meta else { return true };
            let names = list.path.is_ident("allow").then(|| {
                list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok()
            });
            let Some(names) = names.flatten() else { return true };
            let mut others = Vec::new();
            for name in names {
                match name.path().get_ident().and_then(Self::named) {
                    Some(ours) => allowed = allowed.and(ours),
                    None => others.push(name),
                }
            }
            if others.iter().any(|name| name.path().is_ident("warnings")) {
                allowed = Self::ALL;
            }
            list.tokens = quote!(#(#others),*);
            others.iter().any(|name| !name.path().is_ident("reason"))
        });
        allowed
    }
}
