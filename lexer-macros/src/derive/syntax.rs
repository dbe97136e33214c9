//! A token enum as the user wrote it.

use lexer_compiler::pattern::Case;
use lexer_compiler::warning::Allowed;
use proc_macro2::{Ident, Span, TokenStream};
use syn::{Expr, Generics, Lifetime, Type, Visibility};

use super::callback::Callback;
use crate::conditions::{Declaration, Scope};
use crate::tools::Tools;

pub struct Tokens {
    pub visibility: Visibility,
    pub name: Ident,
    pub generics: Generics,
    /// The types of the fields of all variants.
    pub fields: Vec<Type>,
    /// Whether it or one of its variants is `#[deprecated]`.
    pub has_deprecated: bool,
    pub settings: Settings,
    /// The skips, and then the rules of each variant.
    pub rules: Vec<Rule>,
}

/// What `#[lexlane(..)]` on the enum says, apart from the skips.
#[derive(Default)]
pub struct Settings {
    pub krate: Option<TokenStream>,
    pub extras: Option<Type>,
    pub error: Option<Type>,
    pub on_error: Option<Callback>,
    pub error_needs: Option<Expr>,
    pub is_text: Option<bool>,
    /// Whether the user says that the enum is covariant.
    pub lends: bool,
    /// Whether a parser's rewind leaves the extras as they are.
    pub keeps_extras: bool,
    pub lifetime: Option<InputLifetime>,
    pub types: Vec<(Ident, Type)>,
    pub subpatterns: Vec<(Ident, Text)>,
    pub conditions: Vec<Declaration>,
    pub allowed: Allowed,
    pub tools: Tools,
    pub export_dir: Option<syn::LitStr>,
    pub max_states: Option<usize>,
    pub limits: Vec<(Ident, Expr)>,
}

pub enum InputLifetime {
    Named(Lifetime),
    /// `lifetime = none`: none of the enum's lifetimes is that of the input.
    Apart,
}

/// A string or a byte string.
pub struct Text {
    pub bytes: Vec<u8>,
    pub is_unicode: bool,
    /// The literal as it was written.
    pub token: String,
    pub span: Span,
}

pub struct Rule {
    pub form: Form,
    pub target: Target,
    pub callback: Option<Callback>,
    pub priority: Option<usize>,
    pub case: Case,
    /// The context, and whether it is `not_before`.
    pub context: Option<(Text, bool)>,
    pub scope: Scope,
    pub then: Option<Then>,
    pub needs: Option<Expr>,
    pub allowed: Allowed,
    /// Whether a trace or a profile must see each of its matches.
    pub is_watched: bool,
}

pub enum Form {
    Token(Text),
    Regex(Text),
    Eof(Span),
    Unmatched(Span),
}

/// What a rule makes.
#[derive(Clone)]
pub enum Target {
    Skip,
    Unit(Ident),
    Field(Ident),
    /// A variant that cannot be a token. That has been reported.
    Unfit,
}

/// What a rule does to the condition stack.
pub enum Then {
    Begin(Ident),
    Switch(Ident),
    End,
    Reset,
}

impl Rule {
    pub fn new(form: Form, target: Target) -> Self {
        Self {
            form,
            target,
            callback: None,
            priority: None,
            case: Case::Exact,
            context: None,
            scope: Scope::Inclusive,
            then: None,
            needs: None,
            allowed: Allowed::default(),
            is_watched: false,
        }
    }

    pub fn span(&self) -> Span {
        match self.form {
            Form::Token(Text { span, .. })
            | Form::Regex(Text { span, .. })
            | Form::Eof(span)
            | Form::Unmatched(span) => span,
        }
    }

    /// Whether it only builds a token from its match.
    pub fn is_constructor(&self) -> bool {
        matches!(self.form, Form::Token(_) | Form::Regex(_))
            && matches!(self.target, Target::Unit(_) | Target::Field(_))
            && self.callback.is_none()
            && self.then.is_none()
            && !self.is_watched
    }

    /// What it has in common with the rules that it can share an arm with.
    pub fn shape(&self) -> Option<String> {
        let is_bare = matches!(self.form, Form::Token(_) | Form::Regex(_))
            && self.then.is_none()
            && !self.is_skip();
        let target = match &self.target {
            Target::Unit(_) if is_bare => "unit".into(),
            Target::Skip if is_bare => "skip".into(),
            Target::Field(variant) if is_bare => format!("field {variant}"),
            _ => return None,
        };
        Some(target + &self.callback.as_ref()?.shape()?)
    }

    /// Whether it does nothing, so that the scanner can drop its matches.
    pub fn is_skip(&self) -> bool {
        let drops = match (&self.target, &self.callback) {
            (Target::Skip, None) => true,
            (Target::Skip | Target::Unit(_), Some(callback)) => callback.is_skip(),
            _ => false,
        };
        drops
            && !self.is_watched
            && self.then.is_none()
            && matches!(self.form, Form::Token(_) | Form::Regex(_))
    }
}
