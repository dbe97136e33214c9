//! One rule's action: how much of the runtime it needs, and the method that runs it.

use lexer_compiler::grammar::RuleId;
use lexer_compiler::pattern::Edge;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Attribute, Expr, Type};

use super::convert::convert;
use super::syntax::{self, Form, Lexer};
use super::types::Types;
use super::usage::{Call, Reach, Usage};

#[derive(Clone, Copy, PartialEq)]
pub enum Tier {
    /// It does nothing, so its tokens never leave the scanner.
    Skip,
    /// It only builds a token, from constants and the text or position. See `Lexicon::PLAIN`.
    Plain,
    Full,
}

pub struct Action<'a> {
    /// The rules that run it.
    pub ids: Vec<RuleId>,
    pub tier: Tier,
    pub body: Expr,
    pub guard: Option<&'a Expr>,
    needs: Option<&'a Expr>,
    /// Of the guard, `needs` and the body together.
    pub usage: Usage,
    pub attributes: Vec<&'a Attribute>,
    pub bindings: Vec<Binding>,
    /// Names that were reported as undeclared conditions, and must not be reported again.
    pub undeclared: Vec<Ident>,
}

/// A group as a variable.
pub struct Binding {
    pub name: Ident,
    pub is_optional: bool,
    /// Its ends, unless the runtime must search for it.
    pub edges: Option<[Edge; 2]>,
}

impl<'a> Action<'a> {
    pub fn new(body: Expr, usage: Usage, tier: Tier) -> Self {
        let (ids, attributes, bindings, undeclared) = Default::default();
        Self { ids, tier, body, guard: None, needs: None, usage, attributes, bindings, undeclared }
    }

    pub fn of(rule: &'a syntax::Rule, lexer: &Lexer, has_patterns: bool) -> Self {
        let (guard, needs) = (rule.guard.as_ref(), rule.needs.as_ref());
        let is_bare = has_patterns && guard.is_none() && needs.is_none();
        let tier = match &rule.action {
            body if is_bare && is_nothing(body) => Tier::Skip,
            body if is_bare && lexer.token.is_some() && is_plain(body, lexer) => Tier::Plain,
            _ => Tier::Full,
        };
        let mut usage = Usage::default();
        // Most rules of a large grammar are just a path, which has nothing to find.
        if tier == Tier::Full || !matches!(rule.action, Expr::Path(_)) {
            guard
                .into_iter()
                .chain(needs)
                .chain([&rule.action])
                .for_each(|code| usage.add(code.to_token_stream()));
        }
        Self { guard, needs, ..Self::new(rule.action.clone(), usage, tier) }
    }

    /// Binds what looks like a group in a broken rule, so that its uses add no errors.
    pub fn bind_loosely(&mut self, rule: &syntax::Rule) {
        let regexes = rule.patterns.iter().filter_map(|pattern| {
            if let Form::Regex(regex) = &pattern.form { Some(regex) } else { None }
        });
        for name in regexes
            .flat_map(|regex| regex.split('<').filter_map(|rest| Some(rest.split_once('>')?.0)))
        {
            if let (Some(span), Ok(mut name)) =
                (self.usage.mention(name), syn::parse_str::<Ident>(name))
            {
                name.set_span(span);
                self.bindings.push(Binding { name, is_optional: false, edges: None });
            }
        }
    }

    /// The pattern of a `match` arm for its rules.
    pub fn arm(&self) -> Option<TokenStream> {
        let [first, last] =
            [self.ids.first()?, self.ids.last()?].map(|id| Literal::u16_unsuffixed(id.0));
        Some(if self.ids.len() == 1 { first.into_token_stream() } else { quote!(#first..=#last) })
    }

    /// `lex`, as the action's own tokens can see it.
    pub fn lex(&self) -> Ident {
        Ident::new("lex", self.usage.lex.unwrap_or_else(Span::mixed_site))
    }

    /// Whether the body is surely a token, and so needs no conversion.
    pub fn is_variant(&self, token: &Type) -> bool {
        let (Expr::Path(body), Type::Path(token)) = (&self.body, token) else { return false };
        let mut segments = body.path.segments.iter().rev().map(|segment| &segment.ident);
        let name = segments.next().map(Ident::to_string).unwrap_or_default();
        // A name in capitals may be a constant of any type.
        let is_constant = name.chars().filter(|c| c.is_uppercase()).count() > 1
            && !name.contains(char::is_lowercase);
        !is_constant && segments.next() == token.path.segments.last().map(|segment| &segment.ident)
    }

    /// The method `name`, which binds the groups, waits, asks the guard and runs the body.
    pub fn method(&self, name: &Ident, types: &Types<'_>, conditions: &[Ident]) -> TokenStream {
        let Types { private, input, own_input, token, error, carrier, condition, .. } = types;
        let (lex, this) =
            (self.lex(), Ident::new("self", self.usage.this.unwrap_or_else(Span::mixed_site)));
        let (attributes, undeclared) = (&self.attributes, &self.undeclared);
        // Where a condition is still being typed, an editor can offer them all.
        let is_open = |call: &Call| {
            (call.method == "begin" || call.method == "switch")
                && call.name.as_ref().is_none_or(|name| !conditions.contains(name))
        };
        let needs_all = self.usage.calls.iter().any(is_open);
        let named = conditions.iter().filter(|&name| needs_all || self.usage.names.contains(name));
        let reject = quote!(return ::core::result::Result::Ok(#private::Outcome::Reject));
        let reject_macro = self.usage.rejects.then(|| {
            quote!(
                macro_rules! reject { () => { #reject } }
            )
        });
        let bindings = self.bindings(&lex);

        let count = match (self.needs, self.usage.reach()) {
            (Some(count), _) => Some(count.to_token_stream()),
            (None, Reach::Chars(0)) => None,
            (None, Reach::Chars(count)) => Some(count.to_token_stream()),
            (None, Reach::Unknown) => Some(quote!(usize::MAX)),
        };
        let wait = count.map(|count| {
            quote! {
                let __count: usize = #count;
                if #lex.__lacks(__count) { return ::core::result::Result::Ok(#private::Outcome::Wait); }
            }
        });
        let body = convert(self.body.clone(), types);
        let run = match self.guard {
            None => quote!(#wait #body),
            // A guard that reads ahead waits too. Any other runs first, and only once.
            Some(guard)
                if wait.is_none()
                    || binds(guard)
                    || Usage::of(guard.to_token_stream()).reach() != Reach::Chars(0) =>
            {
                quote!(#wait if #guard { #body } else { #reject })
            }
            Some(guard) => {
                quote!(let __passes = #lex.__is_resumed() || { #guard }; if __passes { #wait #body } else { #reject })
            }
        };
        let run = self.usage.unify(run);
        quote! {
            #(#attributes)*
            #[inline]
            #[allow(unreachable_code, unused_braces, non_upper_case_globals, clippy::diverging_sub_expression)]
            fn #name<#own_input>(&mut #this, #lex: &mut #private::Context<'_, #input, Self>)
                -> ::core::result::Result<#private::Outcome<#token, #error>, #carrier>
            {
                #(#[allow(dead_code)] const #named: #condition = #condition::#named;)*
                #(const #undeclared: #condition = #condition::Initial;)*
                #reject_macro
                let __ladder = #private::Value::<(), #token, #carrier, #error>::LADDER;
                #bindings
                ::core::result::Result::Ok({ #run })
            }
        }
    }

    fn bindings(&self, lex: &Ident) -> TokenStream {
        let searched: Vec<_> = self
            .bindings
            .iter()
            .filter(|binding| binding.edges.is_none())
            .map(|binding| &binding.name)
            .collect();
        let mut code = if searched.is_empty() {
            quote!()
        } else {
            quote!(let [#(#searched),*] = #lex.__groups();)
        };
        for Binding { name, is_optional, edges } in &self.bindings {
            let value = match edges {
                Some(edges) => {
                    let [start, end] = edges.map(|edge| match edge {
                        Edge::FromStart(len) => quote!(#len),
                        Edge::FromEnd(len) => quote!(__text.len() - #len),
                    });
                    quote!({ let __text = #lex.__matched(); &__text[#start..#end] })
                }
                None if *is_optional => quote!(#name),
                None => quote!(#name.unwrap_or_default()),
            };
            // One variable for each use, as uses may differ in hygiene.
            code.extend(quote!(let __group = #value;));
            let text = name.unraw().to_string();
            for name in self.usage.mentions(&text).map(|span| Ident::new_raw(&text, span)) {
                code.extend(quote!(#[allow(unused_variables, clippy::shadow_unrelated)] let #name = __group;));
            }
        }
        code
    }
}

/// Whether the guard has a `let`, whose variables the body can use.
fn binds(guard: &Expr) -> bool {
    matches!(guard, Expr::Let(_))
        || matches!(guard, Expr::Binary(both) if binds(&both.left) || binds(&both.right))
}

fn is_nothing(body: &Expr) -> bool {
    match body {
        Expr::Tuple(tuple) => tuple.elems.is_empty(),
        Expr::Block(block) => block.block.stmts.is_empty(),
        Expr::Group(group) => is_nothing(&group.expr),
        _ => false,
    }
}

/// Whether `body` has no effect, and uses no more than the runtime's `Plain`.
fn is_plain(body: &Expr, lexer: &Lexer) -> bool {
    // By convention, a name with a capital is a variant, a struct or a constant.
    let is_constant = |path: &syn::Path| {
        let is_special = |name: &Ident| {
            name == "Ok"
                || name == "Err"
                || lexer.conditions.iter().any(|condition| condition.name == *name)
                || name == "Initial"
        };
        path.segments
            .last()
            .is_some_and(|last| last.ident.to_string().starts_with(char::is_uppercase))
            && !path.get_ident().is_some_and(is_special)
    };
    match body {
        Expr::Lit(_) => true,
        Expr::Path(path) => is_constant(&path.path),
        Expr::Group(group) => is_plain(&group.expr, lexer),
        Expr::Tuple(tuple) => tuple.elems.iter().all(|part| is_plain(part, lexer)),
        Expr::Call(call) => {
            matches!(&*call.func, Expr::Path(path) if is_constant(&path.path))
                && call.args.iter().all(|part| is_plain(part, lexer))
        }
        Expr::Struct(value) => {
            value.rest.is_none() && value.fields.iter().all(|field| is_plain(&field.expr, lexer))
        }
        Expr::MethodCall(call) => {
            matches!(&*call.receiver, Expr::Path(path) if path.path.is_ident("lex"))
                && call.args.is_empty()
                && ["text", "span", "line", "column"].iter().any(|method| call.method == method)
        }
        _ => false,
    }
}
