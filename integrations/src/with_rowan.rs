//! rowan keeps every byte, so what lies between the spans of the items becomes trivia. That covers
//! skips and a byte-order mark, with any lexer. The tree has a node for each pair of parentheses.

use lexlane::Error;
use rowan::{GreenNodeBuilder, Language, SyntaxKind, SyntaxNode};

use crate::lexer::{Lexer, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Root,
    Parentheses,
    Int,
    Name,
    Sign,
    Trivia,
    Error,
}

impl Language for Kind {
    type Kind = Self;

    fn kind_from_raw(raw: SyntaxKind) -> Self {
        use Kind::*;
        [Root, Parentheses, Int, Name, Sign, Trivia, Error][usize::from(raw.0)]
    }

    fn kind_to_raw(kind: Self) -> SyntaxKind {
        SyntaxKind(kind as u16)
    }
}

/// The tree of any input, and the lexer's errors in it.
pub fn parse(input: &str) -> (SyntaxNode<Kind>, Vec<Error>) {
    let (mut tree, mut errors) = (GreenNodeBuilder::new(), Vec::new());
    let leaf = |tree: &mut GreenNodeBuilder, kind, text: &str| {
        if !text.is_empty() {
            tree.token(Kind::kind_to_raw(kind), text);
        }
    };
    let (mut end, mut depth) = (0, 0);
    tree.start_node(Kind::kind_to_raw(Kind::Root));
    for (item, span) in Lexer::new().tokens(input).spanned() {
        leaf(&mut tree, Kind::Trivia, &input[end..span.start]);
        end = span.end;
        if item == Ok(Token::Sign('(')) {
            tree.start_node(Kind::kind_to_raw(Kind::Parentheses));
            depth += 1;
        }
        let kind = match item {
            Ok(Token::Int(_)) => Kind::Int,
            Ok(Token::Name(_)) => Kind::Name,
            Ok(Token::Sign(_)) => Kind::Sign,
            Err(_) => Kind::Error,
        };
        leaf(&mut tree, kind, &input[span]);
        if item == Ok(Token::Sign(')')) && depth > 0 {
            tree.finish_node();
            depth -= 1;
        }
        errors.extend(item.err());
    }
    leaf(&mut tree, Kind::Trivia, &input[end..]);
    (0..=depth).for_each(|_| tree.finish_node());
    (SyntaxNode::new_root(tree.finish()), errors)
}
