//! Bounds the work of translating regexes, before it is done.
//!
//! A short regex can be costly: `\w` has some 800 ranges, each member that joins a class sorts the
//! class again, and ignoring case visits every character of a range. A unit is about ten
//! nanoseconds of an optimized build.

use regex_syntax::ast::{Ast, ClassPerlKind, ClassSet, ClassSetItem};

use super::tree::{InlineFlags, for_each_part};

/// The work that is left. Patterns that are not trusted should all share one.
pub struct Budget(u64);

impl Default for Budget {
    fn default() -> Self {
        Self(100_000_000)
    }
}

const A_BYTE: u64 = 50;
/// For the memory that the translation of one node of the tree takes.
const A_NODE: u64 = 250;
/// The most ranges that a named class has, and the work to look it up and to keep it.
const NAMED_RANGES: u64 = 800;
const A_NAMED_CLASS: u64 = 8000;
const ALL_CHARACTERS: u64 = 0x11_0000;
const WORD_CHARACTERS: u64 = 150_000;

/// Upper bounds on the size of a class.
#[derive(Clone, Copy, Default)]
struct Size {
    ranges: u64,
    characters: u64,
}

impl Budget {
    /// Takes the work of [`literal`](super::literal), and says whether that much was left.
    pub fn pay_for_literal(&mut self, literal: &[u8]) -> bool {
        self.pay(A_NODE.saturating_mul(literal.len() as u64))
    }

    /// Takes the work of parsing `regex`, and says whether that much was left.
    pub(super) fn pay_for_text(&mut self, regex: &str) -> bool {
        self.pay(A_BYTE * regex.len() as u64)
    }

    /// Takes the work of translating `ast`, and says whether that much was left.
    pub(super) fn pay_for_tree(&mut self, ast: &mut Ast, ignore_case: bool) -> bool {
        let mut work = 0;
        weigh(
            ast,
            InlineFlags { ignore_case: Some(ignore_case), ..InlineFlags::default() },
            0,
            &mut work,
        );
        self.pay(work)
    }

    fn pay(&mut self, work: u64) -> bool {
        self.0.checked_sub(work).map(|left| self.0 = left).is_some()
    }
}

/// Adds the work for `ast` to `work`, and gives its number of ranges if it may be just a class.
fn weigh(ast: &mut Ast, flags: InlineFlags, depth: u64, work: &mut u64) -> Option<u64> {
    let (folds, mut own) = (flags.ignore_case == Some(true), 1);
    let ranges = match ast {
        Ast::Literal(_) | Ast::Dot(_) => Some(1),
        Ast::ClassPerl(class) => Some(
            weigh_set(&ClassSet::Item(ClassSetItem::Perl((**class).clone())), false, 0, &mut own)
                .ranges,
        ),
        Ast::ClassUnicode(class) => {
            Some(weigh_item(&ClassSetItem::Unicode((**class).clone()), folds, 0, &mut own).ranges)
        }
        Ast::ClassBracketed(class) => Some(weigh_set(&class.kind, folds, 0, &mut own).ranges),
        _ => {
            let is_choice = matches!(ast, Ast::Alternation(_));
            let (mut all, mut takers) = (Some(0), 0);
            for_each_part(ast, flags, &mut |part, flags| {
                all = all.zip(weigh(part, flags, depth + 1, work)).map(|(all, own)| all + own);
                // Branches that are classes are joined one by one.
                own += if is_choice { all.unwrap_or(0) / 2 } else { 0 };
                takers += u64::from(matches!(part, Ast::Literal(_) | Ast::ClassBracketed(_)));
            });
            all.filter(|_| is_choice || takers < 2)
        }
    };
    // What is nested deeply is moved or looked at again at many levels.
    *work = work.saturating_add(A_NODE).saturating_add(own.saturating_mul(1 + depth / 4));
    ranges
}

fn weigh_set(set: &ClassSet, folds: bool, depth: u64, work: &mut u64) -> Size {
    let size = match set {
        ClassSet::Item(item) => weigh_item(item, folds, depth, work),
        ClassSet::BinaryOp(operation) => weigh_set(&operation.lhs, folds, depth + 1, work)
            .and(weigh_set(&operation.rhs, folds, depth + 1, work)),
    };
    *work += size.ranges + if folds { size.characters / 3 } else { 0 };
    size
}

fn weigh_item(item: &ClassSetItem, folds: bool, depth: u64, work: &mut u64) -> Size {
    let mut named = |characters| {
        *work += A_NAMED_CLASS * (1 + depth);
        Size { ranges: NAMED_RANGES, characters }
    };
    match item {
        ClassSetItem::Empty(_) | ClassSetItem::Literal(_) => Size { ranges: 1, characters: 1 },
        ClassSetItem::Range(range) => {
            Size { ranges: 1, characters: u64::from(range.end.c) - u64::from(range.start.c) + 1 }
        }
        ClassSetItem::Ascii(class) => {
            Size { ranges: 4, characters: if class.negated { ALL_CHARACTERS } else { 128 } }
        }
        ClassSetItem::Perl(class) if class.negated => named(ALL_CHARACTERS),
        ClassSetItem::Perl(class) if class.kind == ClassPerlKind::Word => named(WORD_CHARACTERS),
        ClassSetItem::Perl(_) => Size { ranges: 80, characters: 800 },
        ClassSetItem::Unicode(_) => {
            let size = named(ALL_CHARACTERS);
            *work += if folds { ALL_CHARACTERS / 3 } else { 0 };
            size
        }
        ClassSetItem::Bracketed(class) => {
            let size = weigh_set(&class.kind, folds, depth + 1, work);
            Size {
                characters: if class.negated { ALL_CHARACTERS } else { size.characters },
                ..size
            }
        }
        ClassSetItem::Union(union) => {
            let mut size = Size::default();
            for item in &union.items {
                size = size.and(weigh_item(item, folds, depth, work));
                *work += size.ranges * (1 + depth);
            }
            size
        }
    }
}

impl Size {
    fn and(self, other: Self) -> Self {
        Self {
            ranges: self.ranges + other.ranges,
            characters: (self.characters + other.characters).min(ALL_CHARACTERS),
        }
    }
}
