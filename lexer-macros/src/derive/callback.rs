//! A callback: how it is read, what it may do, and how it is called.

use lexer_compiler::grammar::RuleId;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{Expr, ExprClosure, Pat, ReturnType, Token};

use crate::appends::only_appends;
use crate::arms;
use crate::walk::{Node, Walk};

pub struct Callback {
    /// A closure that does not parse is kept as its tokens, so that an editor can complete it.
    code: Expr,
    pub span: Span,
}

impl Parse for Callback {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let (span, ahead) = (input.span(), input.fork());
        let code = match ahead.parse() {
            Ok(code) => {
                input.advance_to(&ahead);
                unwrap(code)
            }
            Err(_) if input.peek(Token![|]) => crate::unfinished::expression(until_comma(input)?),
            Err(error) => return Err(error),
        };
        match &code {
            Expr::Closure(closure) if closure.inputs.len() != 1 => Err(syn::Error::new(
                span,
                "a callback has one parameter, the lexer: write `|lex| ..` or `|_| ..`",
            )),
            _ => Ok(Self { code, span }),
        }
    }
}

/// An expression that a `macro_rules!` has passed on comes in an invisible group.
fn unwrap(code: Expr) -> Expr {
    match code {
        Expr::Group(group) => unwrap(*group.expr),
        code => code,
    }
}

pub fn until_comma(input: ParseStream<'_>) -> syn::Result<TokenStream> {
    let mut tokens = TokenStream::new();
    while !input.is_empty() && !input.peek(Token![,]) {
        tokens.extend([input.parse::<TokenTree>()?]);
    }
    Ok(tokens)
}

impl Callback {
    /// Whether it surely does nothing but return `Skip`. A bare name may be the user's own.
    pub fn is_skip(&self) -> bool {
        let is_ours = |code: &Expr, name: &str| {
            matches!(code, Expr::Path(path)
                if path.path.segments.iter().map(|segment| &segment.ident).eq(["lexlane", name]))
        };
        match &self.code {
            Expr::Closure(closure) => is_ours(&closure.body, "Skip"),
            code => is_ours(code, "skip"),
        }
    }

    pub fn is_half_typed(&self) -> bool {
        matches!(self.code, Expr::Verbatim(_))
    }

    /// Whether it may look at more of the input than its match.
    pub fn may_read_input(&self) -> bool {
        self.uses_more_than(&LOCAL)
    }

    /// Whether it may ask for a position, or for more text than its match.
    pub fn may_look_around(&self) -> bool {
        let positions = ["column", "column_utf16", "line", "span"];
        let others = LOCAL.into_iter().filter(|member| !positions.contains(member));
        self.uses_more_than(&Vec::from_iter(others))
    }

    /// Whether it may change the condition.
    pub fn may_steer(&self) -> bool {
        self.uses_more_than(&[
            "bump",
            "column",
            "column_utf16",
            "extras",
            "line",
            "remainder",
            "slice",
            "span",
        ])
    }

    /// Whether it may do more to the lexer than to ask about its match.
    pub fn may_move(&self) -> bool {
        self.uses_more_than(&[
            "column",
            "column_utf16",
            "condition",
            "conditions",
            "extras",
            "line",
            "remainder",
            "slice",
            "span",
        ])
    }

    pub fn may_use_extras(&self) -> bool {
        self.uses_unless(&|member, _| is_beside_extras(member))
    }

    /// Whether it may do more with the extras than to append, if they are a list.
    pub fn may_rewrite_extras(&self) -> bool {
        self.uses_unless(&|member, after| {
            is_beside_extras(member) || member == "extras" && only_appends(after)
        })
    }

    /// What it has in common with all that it can share an arm with.
    pub fn shape(&self) -> Option<String> {
        match &self.code {
            Expr::Closure(closure) => {
                let (inputs, output) = (&closure.inputs, &closure.output);
                Some(quote!(#inputs #output).to_string() + &arms::shape(&closure.body)?)
            }
            path @ Expr::Path(_) => {
                Some(path.to_token_stream().to_string()).filter(|key| !key.contains('$'))
            }
            _ => None,
        }
    }

    /// One callback for `members`, which have the same shape, if they differ only in literals and in
    /// the variant that they give. `rule` is the variable that holds the rule.
    pub fn share(
        private: &TokenStream,
        members: &[(&Self, &[RuleId])],
        rule: &TokenStream,
    ) -> Option<Self> {
        let (Self { code, span }, _) = members[0];
        let Expr::Closure(first) = code else {
            return Some(Self { code: code.clone(), span: *span });
        };
        let body = |&(callback, ids): &(&'_ Self, _)| match &callback.code {
            Expr::Closure(closure) => Some((*closure.body.clone(), ids)),
            _ => None,
        };
        let bodies: Vec<_> = members.iter().map(body).collect::<Option<_>>()?;
        let bodies: Vec<_> = bodies.iter().map(|(body, ids)| (body, *ids)).collect();
        let shared = Some(arms::share(private, &bodies, rule, &arms::names_variant))
            .filter(|shared| shared.paths.is_empty())?;
        let closure = ExprClosure { body: Box::new(shared.code), ..first.clone() };
        Some(Self { code: Expr::Closure(closure), span: *span })
    }

    fn uses_more_than(&self, members: &[&str]) -> bool {
        self.uses_unless(&|member, _| members.iter().any(|known| member == known))
    }

    fn uses_unless(&self, is_harmless: Test<'_>) -> bool {
        let Expr::Closure(closure) = &self.code else { return !self.is_skip() };
        let mut parameter = &closure.inputs[0];
        if let Pat::Type(typed) = parameter {
            parameter = &typed.pat;
        }
        match parameter {
            Pat::Wild(_) => false,
            Pat::Ident(name) => uses_more(closure.body.to_token_stream(), &name.ident, is_harmless),
            _ => true,
        }
    }

    /// The expression that runs it on `lexer`, a `&mut Lexer`.
    pub fn call(&self, private: &TokenStream, lexer: &TokenStream) -> TokenStream {
        let code = &self.code;
        let Expr::Closure(closure) = code else {
            return match code {
                Expr::Path(_) => quote_spanned!(self.span=> #code(#lexer)),
                // Inside a macro call, the mistake does not spoil the rest of the expansion.
                Expr::Verbatim(closure) => {
                    let mut body = closure.clone().into_iter().skip(1);
                    let parameter: TokenStream =
                        body.by_ref().take_while(|tree| tree.to_string() != "|").collect();
                    let body = quote_spanned!(self.span=> (#(#body)*));
                    quote!({ let #parameter = &mut *#lexer; #private::always! #body })
                }
                _ => quote!(#private::call(#lexer, #code)),
            };
        };
        let (exits, body) = (Exits::of(closure), &closure.body);
        match &closure.output {
            ReturnType::Default if exits.tries => {
                let attempt = located(quote!(#private::attempt), self.span);
                quote!(#attempt(#lexer, #closure))
            }
            // Written in place, it costs the compiler less than a closure does.
            ReturnType::Default if !exits.returns => {
                let parameter = closure.inputs[0].to_token_stream();
                quote_spanned!(body.span().resolved_at(Span::mixed_site())=>
                    { let #parameter = &mut *#lexer; let value = #body; value })
            }
            _ => quote!(#private::call(#lexer, #closure)),
        }
    }
}

/// `code`, with the compiler's errors about it shown at `span`.
pub fn located(code: TokenStream, span: Span) -> TokenStream {
    let locate = |mut tree: TokenTree| {
        tree.set_span(tree.span().located_at(span));
        tree
    };
    code.into_iter().map(locate).collect()
}

/// What a lexer has that does not depend on the text around the match.
const LOCAL: [&str; 12] = [
    "begin",
    "column",
    "column_utf16",
    "condition",
    "conditions",
    "end",
    "extras",
    "line",
    "reset",
    "slice",
    "span",
    "switch",
];

/// Whether `member` of a lexer surely leaves its extras alone.
fn is_beside_extras(member: &Ident) -> bool {
    member != "extras" && LOCAL.iter().chain(&["bump", "remainder"]).any(|known| member == known)
}

/// A test of a member of the lexer, and of the code after it.
type Test<'a> = &'a dyn Fn(&Ident, &[TokenTree]) -> bool;

/// Whether `code` uses `lexer` for anything but members that pass `is_harmless`.
fn uses_more(code: TokenStream, lexer: &Ident, is_harmless: Test<'_>) -> bool {
    let trees: Vec<_> = code.into_iter().collect();
    (0..trees.len()).any(|at| match &trees[at..] {
        [TokenTree::Group(group), ..] => uses_more(group.stream(), lexer, is_harmless),
        [TokenTree::Ident(name), TokenTree::Punct(dot), TokenTree::Ident(member), after @ ..]
            if name == lexer && dot.as_char() == '.' =>
        {
            !is_harmless(member, after)
        }
        [TokenTree::Ident(name), ..] => name == lexer,
        _ => false,
    })
}

/// The ways in which a closure's body leaves early.
#[derive(Default)]
struct Exits {
    tries: bool,
    returns: bool,
}

impl Exits {
    fn of(closure: &ExprClosure) -> Self {
        let mut exits = Self::default();
        Walk(&mut |node| {
            exits.tries |= matches!(node, Node::Expr(Expr::Try(_)));
            // A macro may hide a `return`.
            exits.returns |= matches!(node, Node::Expr(Expr::Return(_)) | Node::Macro);
            !matches!(node, Node::Expr(Expr::Closure(_) | Expr::Async(_)))
        })
        .expr(&mut closure.body.clone());
        exits
    }
}
