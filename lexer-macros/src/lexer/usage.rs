//! What a piece of the user's code does with `lex`, read from its tokens so that macro calls and
//! half-typed code count too. Where it cannot tell, it assumes the most.

use lexer_compiler::grammar::Trigger;
use proc_macro2::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};
use regex_syntax::hir::HirKind;
use syn::ext::IdentExt;

use crate::appends::only_appends;

/// Macros that evaluate each argument at most once.
const SIMPLE_MACROS: [&str; 18] = [
    "assert",
    "assert_eq",
    "assert_ne",
    "dbg",
    "debug_assert",
    "debug_assert_eq",
    "eprint",
    "eprintln",
    "format",
    "format_args",
    "matches",
    "panic",
    "print",
    "println",
    "unreachable",
    "vec",
    "write",
    "writeln",
];

#[derive(Default)]
pub struct Usage {
    /// The first of each, whose hygiene the parameters must have.
    pub lex: Option<Span>,
    pub this: Option<Span>,
    /// Each call of a method of `lex`.
    pub calls: Vec<Call>,
    /// Whether `lex` is handed to code that we cannot see.
    pub escapes: bool,
    pub rejects: bool,
    /// The fields of `self` that it names, and whether it uses `self` in any other way.
    fields: Vec<Ident>,
    uses_whole_self: bool,
    /// Those of `fields` with which it may do more than to append.
    rewritten: Vec<Ident>,
    /// Names that stand alone, and so may be conditions or groups.
    pub names: Vec<Ident>,
    /// String literals, which may be format strings that name groups.
    pub strings: Vec<(String, Span)>,
}

pub struct Call {
    pub method: String,
    pub span: Span,
    /// The argument, if it is one name, or a path that ends in one.
    pub name: Option<Ident>,
    pub is_path: bool,
    /// The argument, if it is a number and the call cannot run twice.
    pub count: Option<usize>,
    /// Whether it stands outside all branches, as far as braces show.
    pub is_certain: bool,
}

/// How far an action reads past its match.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Chars(usize),
    Unknown,
}

impl Usage {
    pub fn of(code: TokenStream) -> Self {
        let mut usage = Self::default();
        usage.add(code);
        usage
    }

    pub fn add(&mut self, code: TokenStream) {
        let trees = flatten(code);
        match trees.as_slice() {
            [TokenTree::Group(block)] => self.read(&flatten(block.stream()), true, false),
            trees => self.read(trees, true, false),
        }
    }

    /// Whether it may call `method`.
    pub fn may_call(&self, method: &str) -> bool {
        self.escapes || self.calls.iter().any(|call| call.method == method)
    }

    /// Whether it may do more with `lex` than to set up conditions and indentation.
    pub fn sees_input(&self) -> bool {
        let blind = ["begin", "condition", "conditions", "pause_indent", "reset", "switch"];
        self.escapes || self.calls.iter().any(|call| !blind.contains(&call.method.as_str()))
    }

    /// Whether it may do more with `lex` than to ask about its token.
    pub fn steers(&self) -> bool {
        self.escapes
            || self.rejects
            || self.calls.iter().any(|call| !QUESTIONS.contains(&call.method.as_str()))
    }

    /// Whether it surely gives all that `trigger` matches back to the input.
    pub fn gives_back(&self, trigger: &Trigger) -> bool {
        let is_char = matches!(trigger, Trigger::Pattern(head, _) if matches!(head.kind(), HirKind::Class(_)));
        self.calls.iter().filter(|call| call.is_certain).any(|call| {
            match (&*call.method, call.count) {
                ("less", Some(0)) => true,
                ("unput", Some(1)) => is_char,
                _ => false,
            }
        })
    }

    pub fn may_use_field(&self, name: &Ident) -> bool {
        self.uses_whole_self || self.fields.contains(name)
    }

    /// Whether it may do more with the field `name` than to append, if that is a list.
    pub fn may_rewrite_field(&self, name: &Ident) -> bool {
        self.uses_whole_self || self.rewritten.contains(name)
    }

    pub fn reach(&self) -> Reach {
        let is_read =
            |call: &&Call| ["bump", "input", "peek", "remainder"].contains(&call.method.as_str());
        let mut reads = self.calls.iter().filter(is_read);
        let sum = reads.try_fold(0_usize, |sum, call| sum.checked_add(call.count?));
        sum.filter(|_| !self.escapes).map_or(Reach::Unknown, Reach::Chars)
    }

    /// The span under which it first uses the variable `name`, if it does.
    pub fn mention(&self, name: &str) -> Option<Span> {
        self.mentions(name).next()
    }

    /// The spans under which it uses the variable `name`.
    pub fn mentions(&self, name: &str) -> impl Iterator<Item = Span> {
        let is_name = move |ident: &&Ident| ident.unraw() == name;
        let forms = [format!("{{{name}}}"), format!("{{{name}:")];
        let formats = move |(text, _): &&(String, _)| forms.iter().any(|form| text.contains(form));
        let in_strings = self.strings.iter().filter(formats).map(|&(_, span)| span);
        self.names.iter().filter(is_name).map(Ident::span).chain(in_strings)
    }

    /// Gives each `lex` and `self` in `code` the hygiene of the first. They differ when a
    /// `macro_rules!` joins code of its own to its caller's.
    pub fn unify(&self, code: TokenStream) -> TokenStream {
        let unify = |tree| match tree {
            TokenTree::Group(old) => {
                let mut new = Group::new(old.delimiter(), self.unify(old.stream()));
                new.set_span(old.span());
                TokenTree::Group(new)
            }
            TokenTree::Ident(mut name) => {
                let first =
                    if name == "lex" { self.lex } else { self.this.filter(|_| name == "self") };
                name.set_span(first.map_or(name.span(), |first| name.span().resolved_at(first)));
                TokenTree::Ident(name)
            }
            other => other,
        };
        code.into_iter().map(unify).collect()
    }

    fn read(&mut self, trees: &[TokenTree], is_certain: bool, is_repeated: bool) {
        // From a loop or a closure on, the rest of the statement may run many times.
        let mut may_repeat = is_repeated;
        for (at, tree) in trees.iter().enumerate() {
            let (before, after) = (&trees[..at], &trees[at + 1..]);
            match tree {
                TokenTree::Group(group) => {
                    let in_odd_macro = matches!(before, [.., TokenTree::Ident(name), bang]
                        if is_punct(bang, '!') && !is_keyword(name) && !SIMPLE_MACROS.iter().any(|simple| name == simple));
                    self.read(&flatten(group.stream()), false, may_repeat || in_odd_macro);
                }
                TokenTree::Punct(punct) if punct.as_char() == ';' => may_repeat = is_repeated,
                TokenTree::Punct(punct) if punct.as_char() == '|' => {
                    may_repeat |= starts_closure(before)
                }
                TokenTree::Punct(_) => {}
                TokenTree::Literal(literal) => {
                    self.strings.push((literal.to_string(), literal.span()))
                }
                TokenTree::Ident(_) if is_member(before) => {}
                TokenTree::Ident(name) => match (name.to_string().as_str(), after) {
                    ("loop" | "while" | "for", _) => may_repeat = true,
                    ("self", _) => {
                        self.this = self.this.or(Some(name.span()));
                        match field_of(after) {
                            Some(field) => {
                                self.fields.push(field.unraw());
                                if !only_appends(&after[2..]) {
                                    self.rewritten.push(field.unraw());
                                }
                            }
                            None => self.uses_whole_self = true,
                        }
                    }
                    ("reject", [bang, TokenTree::Group(_), ..]) if is_punct(bang, '!') => {
                        self.rejects = true
                    }
                    ("lex", _) => {
                        self.lex = self.lex.or(Some(name.span()));
                        match after {
                            [dot, TokenTree::Ident(method), rest @ ..] if is_punct(dot, '.') => {
                                self.calls.push(Call::new(
                                    method,
                                    rest.first(),
                                    is_certain,
                                    may_repeat,
                                ));
                            }
                            _ => self.escapes = true,
                        }
                    }
                    _ => self.names.push(name.clone()),
                },
            }
        }
        let is_ours = |method: &str| QUESTIONS.contains(&method) || COMMANDS.contains(&method);
        self.escapes |= self.calls.iter().any(|call| !is_ours(&call.method));
    }
}

/// The methods of `lex` that change nothing, and the others. Any further method comes from a trait of
/// the user's, which may do anything.
const QUESTIONS: [&str; 11] = [
    "column",
    "column_utf16",
    "condition",
    "conditions",
    "error",
    "error_at",
    "line",
    "opener",
    "source_name",
    "span",
    "text",
];
const COMMANDS: [&str; 21] = [
    "begin",
    "bump",
    "close",
    "emit",
    "emit_at",
    "end",
    "include",
    "input",
    "less",
    "more",
    "pause_indent",
    "peek",
    "push_text",
    "remainder",
    "reset",
    "resume_indent",
    "set_line",
    "set_source_name",
    "stop",
    "switch",
    "unput",
];

/// The field that `after`, which follows `self`, starts with.
fn field_of(after: &[TokenTree]) -> Option<&Ident> {
    let [dot, TokenTree::Ident(name), rest @ ..] = after else { return None };
    let is_call = match rest {
        [TokenTree::Group(group), ..] => group.delimiter() == Delimiter::Parenthesis,
        [first, second, ..] => is_punct(first, ':') && is_punct(second, ':'),
        _ => false,
    };
    (is_punct(dot, '.') && !is_call).then_some(name)
}

impl Call {
    fn new(
        method: &Ident,
        arguments: Option<&TokenTree>,
        is_certain: bool,
        may_repeat: bool,
    ) -> Self {
        let arguments = if let Some(TokenTree::Group(group)) = arguments {
            flatten(group.stream())
        } else {
            Vec::new()
        };
        let (mut name, mut count) = (None, None);
        match arguments.as_slice() {
            [TokenTree::Ident(only)] => name = Some(only.clone()),
            [.., colon, TokenTree::Ident(last)] if is_punct(colon, ':') => {
                name = Some(last.clone())
            }
            [TokenTree::Literal(literal)] if !may_repeat => {
                if let syn::Lit::Int(number) = syn::Lit::new(literal.clone()) {
                    count = number.base10_parse().ok();
                }
            }
            _ => {}
        }
        Self {
            method: method.to_string(),
            span: method.span(),
            name,
            is_path: arguments.len() > 1,
            count,
            is_certain,
        }
    }
}

/// The trees of `code`, without the invisible groups that `macro_rules!` puts around arguments.
fn flatten(code: TokenStream) -> Vec<TokenTree> {
    let mut trees = Vec::new();
    for tree in code {
        match tree {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                trees.extend(flatten(group.stream()))
            }
            tree => trees.push(tree),
        }
    }
    trees
}

fn is_punct(tree: &TokenTree, wanted: char) -> bool {
    matches!(tree, TokenTree::Punct(punct) if punct.as_char() == wanted)
}

/// Whether an expression can start after `name`.
fn is_keyword(name: &Ident) -> bool {
    ["break", "else", "if", "in", "match", "move", "return", "while"]
        .iter()
        .any(|keyword| name == keyword)
}

/// Whether the name after `before` is a field, a method or a later part of a path.
fn is_member(before: &[TokenTree]) -> bool {
    match before {
        [.., first, second] if is_punct(first, '.') && is_punct(second, '.') => false,
        [.., TokenTree::Punct(first), second]
            if first.as_char() == ':' && first.spacing() == Spacing::Joint =>
        {
            is_punct(second, ':')
        }
        _ => before.last().is_some_and(|last| is_punct(last, '.')),
    }
}

/// Whether a `|` after `before` opens a closure, and is not an operator.
fn starts_closure(before: &[TokenTree]) -> bool {
    match before.last() {
        Some(TokenTree::Punct(punct)) => !matches!(punct.as_char(), '|' | '?'),
        Some(TokenTree::Ident(name)) => is_keyword(name),
        other => other.is_none(),
    }
}
