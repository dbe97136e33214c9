//! Lets `a` to `z` match in either case. The flag `i` would also take `ſ` for `s`, and `É` for `é`.
//!
//! As under that flag, a class gets its other cases before it is negated, so `[^x]` leaves out `X`.

use regex_syntax::ast::{Ast, ClassBracketed, ClassSet, ClassSetItem};

use super::tree::{InlineFlags, add, for_each_nested, for_each_part, has, members};

/// Leaves alone the parts for which the regex itself sets or clears the flag `i`.
pub fn ignore_ascii_case(ast: &mut Ast, flags: InlineFlags) {
    let item = match ast {
        Ast::Literal(_) | Ast::ClassUnicode(_) | Ast::ClassBracketed(_)
            if flags.ignore_case.is_some() =>
        {
            return;
        }
        Ast::Literal(literal) if literal.c.is_ascii_alphabetic() => {
            ClassSetItem::Literal((**literal).clone())
        }
        Ast::ClassUnicode(class) => ClassSetItem::Unicode((**class).clone()),
        Ast::ClassBracketed(class) => return widen(&mut class.kind),
        _ => return for_each_part(ast, flags, &mut ignore_ascii_case),
    };
    let mut class =
        ClassBracketed { span: *item.span(), negated: false, kind: ClassSet::Item(item) };
    widen(&mut class.kind);
    *ast = Ast::class_bracketed(class);
}

fn widen(set: &mut ClassSet) {
    if let ClassSet::BinaryOp(operation) = set {
        widen(&mut operation.lhs);
        return widen(&mut operation.rhs);
    }
    for_each_nested(set, &mut |class| widen(&mut class.kind));
    let (members, mut missing) = (members(set), Vec::new());
    for lower in 'a'..='z' {
        let upper = lower.to_ascii_uppercase();
        if has(&members, lower) != has(&members, upper) {
            missing.extend([[lower; 2], [upper; 2]]);
        }
    }
    if !missing.is_empty() {
        add(set, &missing);
    }
}
