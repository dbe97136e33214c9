//! Makes a regex treat `\r\n` and `\r` as line ends, except where it clears the flag `R`.

use regex_syntax::ast::{
    AssertionKind, Ast, ClassSet, ClassSetItem, Flag, Flags, FlagsItem, FlagsItemKind, Group,
    GroupKind, RepetitionKind, RepetitionRange,
};

use super::tree::{InlineFlags, add, for_each_part, has, members};

/// Lets `^` and `$` know every line end.
pub fn widen_anchors(ast: &mut Ast, flags: InlineFlags) {
    match ast {
        Ast::Assertion(anchor) => {
            if flags.is_crlf.is_none()
                && matches!(anchor.kind, AssertionKind::StartLine | AssertionKind::EndLine)
            {
                put_under_crlf(ast);
            }
        }
        _ => for_each_part(ast, flags, &mut widen_anchors),
    }
}

/// Takes `\r` out of each repeat that ends `ast` and runs to the end of its line.
pub fn stop_before_return(ast: &mut Ast, flags: InlineFlags) {
    let mut skipped = match ast {
        // What only sets flags takes no text, so the part before it is the last.
        Ast::Concat(concat) => {
            let is_text = |part: &Ast| !matches!(part, Ast::Flags(_) | Ast::Empty(_));
            concat.asts.iter().rposition(is_text).unwrap_or(0)
        }
        Ast::Repetition(repetition) => {
            use RepetitionRange::{Bounded, Exactly};
            let is_once = matches!(
                repetition.op.kind,
                RepetitionKind::ZeroOrOne | RepetitionKind::Range(Exactly(1) | Bounded(_, 1))
            );
            exclude_return(&mut repetition.ast, flags);
            // In `(\n#.*)+` each round but the last must take the `\r`, to get to the next line.
            if !is_once && takes_line_feed(&mut repetition.ast, flags) {
                return;
            }
            0
        }
        _ => 0,
    };
    for_each_part(ast, flags, &mut |part, flags| match skipped {
        0 => stop_before_return(part, flags),
        _ => skipped -= 1,
    });
}

/// Changes `body` if it is a dot, or a negated class that leaves out `\n`, in any number of groups.
fn exclude_return(body: &mut Ast, flags: InlineFlags) {
    match body {
        Ast::Dot(_) if flags.is_crlf.is_none() => put_under_crlf(body),
        Ast::ClassBracketed(class)
            if flags.is_crlf != Some(false)
                && class.negated
                && has(&members(&class.kind), '\n') =>
        {
            add(&mut class.kind, &[['\r'; 2]]);
        }
        Ast::Concat(concat)
            if concat.asts.iter().filter(|part| !matches!(part, Ast::Flags(_))).count() > 1 => {}
        Ast::Group(_) | Ast::Concat(_) => for_each_part(body, flags, &mut exclude_return),
        _ => {}
    }
}

fn takes_line_feed(ast: &mut Ast, flags: InlineFlags) -> bool {
    let is_in = |item| has(&members(&ClassSet::Item(item)), '\n');
    match ast {
        Ast::Literal(literal) => literal.c == '\n',
        Ast::Dot(_) => flags.dot_takes_all == Some(true),
        Ast::ClassPerl(class) => is_in(ClassSetItem::Perl((**class).clone())),
        Ast::ClassUnicode(class) => is_in(ClassSetItem::Unicode((**class).clone())),
        Ast::ClassBracketed(class) => has(&members(&class.kind), '\n') != class.negated,
        _ => {
            let mut takes = false;
            for_each_part(ast, flags, &mut |part, flags| {
                takes = takes || takes_line_feed(part, flags)
            });
            takes
        }
    }
}

/// Replaces `ast` with `(?R:ast)`.
fn put_under_crlf(ast: &mut Ast) {
    let span = *ast.span();
    let items = vec![FlagsItem { span, kind: FlagsItemKind::Flag(Flag::CRLF) }];
    let (kind, inner) = (GroupKind::NonCapturing(Flags { span, items }), Box::new(ast.clone()));
    *ast = Ast::group(Group { span, kind, ast: inner });
}
