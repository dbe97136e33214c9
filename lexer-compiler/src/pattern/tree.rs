//! What the passes that rewrite a regex's syntax tree share.

use regex_syntax::ast::{
    Ast, ClassBracketed, ClassSet, ClassSetItem, ClassSetRange, ClassSetUnion, Flag, Flags,
    Literal, LiteralKind, Span,
};
use regex_syntax::hir::HirKind;
use regex_syntax::hir::translate::Translator;

use crate::grammar::class_ranges;

/// The flags that the regex itself has set or cleared at some place.
#[derive(Clone, Copy, Default)]
pub struct InlineFlags {
    pub ignore_case: Option<bool>,
    pub is_crlf: Option<bool>,
    pub dot_takes_all: Option<bool>,
}

impl InlineFlags {
    fn apply(&mut self, flags: &Flags) {
        self.ignore_case = flags.flag_state(Flag::CaseInsensitive).or(self.ignore_case);
        self.is_crlf = flags.flag_state(Flag::CRLF).or(self.is_crlf);
        self.dot_takes_all = flags.flag_state(Flag::DotMatchesNewLine).or(self.dot_takes_all);
    }
}

/// Calls `visit` with each direct part of `ast`, and the flags that hold at its start.
pub fn for_each_part(
    ast: &mut Ast,
    flags: InlineFlags,
    visit: &mut dyn FnMut(&mut Ast, InlineFlags),
) {
    let mut flags = flags;
    let parts = match ast {
        Ast::Repetition(repetition) => std::slice::from_mut(&mut *repetition.ast),
        Ast::Group(group) => {
            if let Some(own) = group.flags() {
                flags.apply(own);
            }
            std::slice::from_mut(&mut *group.ast)
        }
        Ast::Alternation(alternation) => &mut alternation.asts,
        Ast::Concat(concat) => &mut concat.asts,
        _ => return,
    };
    for part in parts {
        visit(part, flags);
        // A flag holds to the end of its group, and so in later branches too.
        let items = if let Ast::Concat(concat) = part {
            &concat.asts
        } else {
            std::slice::from_ref(&*part)
        };
        for item in items {
            if let Ast::Flags(set) = item {
                flags.apply(&set.flags);
            }
        }
    }
}

/// Calls `visit` with each bracketed class that is a direct member of `set`.
pub fn for_each_nested(set: &mut ClassSet, visit: &mut dyn FnMut(&mut ClassBracketed)) {
    let items = match set {
        ClassSet::BinaryOp(operation) => {
            for_each_nested(&mut operation.lhs, visit);
            return for_each_nested(&mut operation.rhs, visit);
        }
        ClassSet::Item(ClassSetItem::Union(union)) => &mut union.items[..],
        ClassSet::Item(item) => std::slice::from_mut(item),
    };
    for item in items {
        if let ClassSetItem::Bracketed(class) = item {
            visit(class);
        }
    }
}

/// The ranges of the characters in `set`. There are none if it has a mistake, which is reported
/// when the whole regex is translated.
pub fn members(set: &ClassSet) -> Vec<(u32, u32)> {
    let class = ClassBracketed { span: *set.span(), negated: false, kind: set.clone() };
    let Ok(hir) = Translator::new().translate("", &Ast::class_bracketed(class)) else {
        return Vec::new();
    };
    match hir.kind() {
        HirKind::Class(class) => class_ranges(class),
        HirKind::Literal(one) => {
            String::from_utf8_lossy(&one.0).chars().map(|c| (c.into(), c.into())).collect()
        }
        _ => Vec::new(),
    }
}

pub fn has(ranges: &[(u32, u32)], c: char) -> bool {
    ranges.iter().any(|&(first, last)| first <= c as u32 && c as u32 <= last)
}

/// Adds the ranges `more` to `set`.
pub fn add(set: &mut ClassSet, more: &[[char; 2]]) {
    let span = *set.span();
    let kind = std::mem::replace(set, ClassSet::Item(ClassSetItem::Empty(span)));
    let mut items =
        vec![ClassSetItem::Bracketed(Box::new(ClassBracketed { span, negated: false, kind }))];
    for &[start, end] in more {
        let (start, end) = (literal(start, span), literal(end, span));
        items.push(ClassSetItem::Range(ClassSetRange { span, start, end }));
    }
    *set = ClassSet::union(ClassSetUnion { span, items });
}

fn literal(c: char, span: Span) -> Literal {
    Literal { span, kind: LiteralKind::Verbatim, c }
}
