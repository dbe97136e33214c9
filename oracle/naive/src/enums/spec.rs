//! Token enums as data, and the calls that a user makes on their lexers.

use std::ops::Range;

use super::script::{Change, Failure, Script, Token};
use super::shapes::Shape;
use crate::expr::Expr;
use crate::spec::{Context, Spec};

/// Two enums on the same kind of input, between which a lexer morphs. It starts with the first.
pub type Pair = [Enum; 2];

pub struct Enum {
    /// The kind of input, the conditions and the symbols. It has no rules.
    pub base: Spec,
    pub max_depth: usize,
    /// Of two matches of one length, the earlier rule's wins.
    pub rules: Vec<Rule>,
    pub on_error: Option<Reach>,
}

pub struct Rule {
    pub conditions: Vec<usize>,
    pub form: Form,
    pub then: Option<Change>,
    pub action: Action,
}

pub enum Form {
    Pattern(Expr, Context),
    Unmatched,
    Eof,
}

#[derive(Clone, Copy)]
pub enum Action {
    Skip,
    /// A variant without a field.
    Unit,
    /// A variant whose field is the matched text.
    Text,
    Callback(&'static Shape, Reach),
}

/// How much of the input a callback says that it reads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reach {
    /// A closure that names only its match, its place and the extras.
    Local,
    /// `needs = N`.
    Count(usize),
    /// A `needs` that is a closure: the match's length in bytes, modulo this.
    Modulo(usize),
    /// No `needs`, so it may also morph.
    All,
}

/// A call on a lexer or on a cursor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Call {
    /// So many calls of `next`.
    Next(usize),
    /// A look at the item after so many others. A lexer can only pass over none.
    Peek(usize),
    Fill(usize),
    /// `bump`, over so many characters or all that are left.
    Bump(usize),
    Change(Change),
    /// A clone takes so many items, and is dropped.
    Fork(usize),
    /// A clone takes the place of the original.
    Replace,
    Morph,
    /// `line` and `column`.
    Place,
}

pub type Item = (Result<Token, Failure>, Range<usize>);

/// What a call gives, and the state after it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reply {
    pub items: Vec<Item>,
    pub place: Option<(usize, usize)>,
    pub is_refused: bool,
    pub span: Range<usize>,
    /// Bottom first. A cursor shows only the top.
    pub conditions: Vec<usize>,
    /// `None` where they are not compared.
    pub extras: Option<Script>,
}

impl Reach {
    /// The characters that the callback may read after a match of `len` bytes.
    pub fn needs(self, len: usize) -> usize {
        match self {
            Self::Local => 0,
            Self::Count(count) => count,
            Self::Modulo(modulus) => len % modulus,
            Self::All => 5,
        }
    }
}
