//! A `lexer!` block as it was written.

use lexer_compiler::warning::Allowed;
use proc_macro2::{Span, TokenStream};
use syn::{Attribute, Expr, Generics, Ident, Lifetime, Type, Visibility};

use super::options::Options;
use crate::conditions::{Declaration, Scope};

pub struct Lexer {
    /// The path of the `lexlane` crate.
    pub root: TokenStream,
    pub attributes: Vec<Attribute>,
    pub options: Options,
    pub visibility: Visibility,
    pub name: Ident,
    pub generics: Generics,
    pub fields: Vec<Field>,
    pub token: Option<TokenType>,
    pub error: Option<Type>,
    pub conditions: Vec<Declaration>,
    pub definitions: Vec<Definition>,
    pub pre: Option<Hook>,
    /// Runs before every action.
    pub before: Option<Hook>,
    pub mid: Option<Hook>,
    pub post: Option<Hook>,
    /// Every `<..>`, so that one before a block is checked once.
    pub prefixes: Vec<Scope>,
    pub rules: Vec<Rule>,
}

pub struct Field {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub name: Ident,
    pub ty: Type,
    pub value: Option<Expr>,
}

pub struct TokenType {
    /// The input's lifetime, if tokens borrow.
    pub lifetime: Option<Lifetime>,
    pub ty: Type,
}

pub struct Definition {
    pub name: Ident,
    /// None, if they did not parse.
    pub patterns: Vec<Pattern>,
    pub allowed: Allowed,
}

pub struct Hook {
    pub keyword: Ident,
    pub output: Option<Type>,
    /// With its braces.
    pub body: TokenStream,
}

pub struct Rule {
    pub attributes: Vec<Attribute>,
    /// With what the struct and the blocks around it allow.
    pub allowed: Allowed,
    /// For each pattern, its own prefix and those of the blocks around it, as places in
    /// [`Lexer::prefixes`].
    pub prefixes: Vec<Vec<usize>>,
    pub patterns: Vec<Pattern>,
    /// With whether it is negated.
    pub context: Option<(Vec<Pattern>, bool)>,
    pub guard: Option<Expr>,
    pub needs: Option<Expr>,
    /// An action that does not parse is `Expr::Verbatim`, for the compiler and the editor to see.
    pub action: Expr,
}

#[derive(Clone)]
pub struct Pattern {
    pub form: Form,
    /// Its token.
    pub text: String,
    pub span: Span,
}

#[derive(Clone)]
pub enum Form {
    Literal(Vec<u8>),
    Regex(String),
    /// A definition, or `eof` and its like.
    Name(String),
    /// `_`
    Other,
}
