//! One rule's action: how much of the runtime it needs, and the method that runs it.

use lexer_compiler::grammar::RuleId;
use lexer_compiler::pattern::Edge;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Attribute, Expr};

use super::constructor::is_constructor;
use super::convert::convert;
use super::definitions::SPECIALS;
use super::syntax::{self, Form, Lexer};
use super::types::Types;
use super::usage::{Call, Reach, Usage};
use crate::arms::{self, Numbers};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// It does nothing, so its tokens never leave the scanner.
    Skip,
    /// It only builds a token. See [`constructor`](super::constructor).
    Constructor,
    Code,
}

pub struct Action<'a> {
    /// The rules that run it.
    pub ids: Vec<RuleId>,
    /// Those of them that have no pattern.
    pub special_ids: Vec<RuleId>,
    pub kind: Kind,
    /// What it has in common with the actions that it shares an arm with.
    pub shape: Option<String>,
    pub body: Expr,
    pub guard: Option<&'a Expr>,
    needs: Option<&'a Expr>,
    /// Whether the lexer's `before` block runs first.
    has_before: bool,
    /// Of the guard, `needs`, the body and `before` together.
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
    pub fn new(body: Expr, usage: Usage, kind: Kind) -> Self {
        let (ids, attributes, bindings, undeclared) = Default::default();
        Self {
            ids,
            special_ids: Vec::new(),
            kind,
            shape: None,
            body,
            guard: None,
            needs: None,
            has_before: false,
            usage,
            attributes,
            bindings,
            undeclared,
        }
    }

    pub fn of(rule: &'a syntax::Rule, lexer: &Lexer, has_patterns: bool) -> Self {
        let (guard, needs) = (rule.guard.as_ref(), rule.needs.as_ref());
        let is_bare = has_patterns && guard.is_none() && needs.is_none();
        let has_pattern = |pattern: &syntax::Pattern| !matches!(&pattern.form, Form::Name(name) if SPECIALS.contains(&name.as_str()));
        let before = lexer.before.as_ref().filter(|_| rule.patterns.iter().any(has_pattern));
        let kind = match &rule.action {
            _ if before.is_some() => Kind::Code,
            body if is_bare && is_nothing(body) => Kind::Skip,
            body if is_bare
                && rule.attributes.iter().all(is_inert)
                && is_constructor(body, lexer) =>
            {
                Kind::Constructor
            }
            _ => Kind::Code,
        };
        let shape = (kind == Kind::Code && is_bare).then(|| arms::shape(&rule.action)).flatten();
        let mut usage = Usage::default();
        // Most rules of a large grammar are just a path, which has nothing to find.
        if kind == Kind::Code || !matches!(rule.action, Expr::Path(_)) {
            guard
                .into_iter()
                .chain(needs)
                .chain([&rule.action])
                .for_each(|code| usage.add(code.to_token_stream()));
        }
        if let Some(hook) = before {
            usage.add(hook.body.clone());
        }
        Self {
            guard,
            needs,
            shape,
            has_before: before.is_some(),
            ..Self::new(rule.action.clone(), usage, kind)
        }
    }

    /// Settles whether it shares an arm, and gives the key by which actions are then numbered.
    pub fn place(&mut self, is_broken: bool, shapes: &mut Numbers) -> usize {
        if is_broken
            || !(self.attributes.is_empty()
                && self.bindings.is_empty()
                && self.undeclared.is_empty())
        {
            self.shape = None;
        }
        match (self.kind, &self.shape) {
            (Kind::Constructor, _) => 0,
            (_, Some(shape)) => 2 + shapes.of(shape),
            (_, None) => 1,
        }
    }

    /// Whether it may do more to the run than move the cursor past its match.
    pub fn steers(&self) -> bool {
        self.guard.is_some() || self.needs.is_some() || self.usage.steers()
    }

    /// Whether it may read up to the end of the input.
    pub fn reads_without_bound(&self) -> bool {
        self.needs.is_none() && self.usage.reach() == Reach::Unknown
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

    /// `lex`, as the action's own tokens can see it.
    pub fn lex(&self) -> Ident {
        Ident::new("lex", self.usage.lex.unwrap_or_else(Span::mixed_site))
    }

    /// `self`, as the action's own tokens can see it.
    pub fn this(&self) -> Ident {
        Ident::new("self", self.usage.this.unwrap_or_else(Span::mixed_site))
    }

    /// The method `name`, which runs `opening`, binds the groups, waits, asks the guard and runs `body`.
    pub fn method(
        &self,
        name: &Ident,
        body: &Expr,
        opening: TokenStream,
        types: &Types<'_>,
        conditions: &[Ident],
    ) -> TokenStream {
        let Types { private, input, own_input, token, error, carrier, condition, .. } = types;
        let (lex, this) = (self.lex(), self.this());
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
        let before = self.has_before.then(|| match arms::pattern(&self.special_ids) {
            Some(special) => {
                quote!(if !::core::matches!(__rule, #special) { #this.__before(#lex); })
            }
            None => quote!(#this.__before(#lex);),
        });
        let body = convert(body.clone(), types);
        let body = quote!(#before #body);
        let [first, last] = [self.ids.first(), self.ids.last()].map(|id| id.map_or(0, |id| id.0));
        let withdraw = quote!(#private::Outcome::Withdraw([#first, #last]));
        let run = match self.guard {
            None => quote!(#wait #body),
            // A guard that reads ahead waits too. Any other runs first, and only once.
            Some(guard)
                if wait.is_none()
                    || binds(guard)
                    || Usage::of(guard.to_token_stream()).reach() != Reach::Chars(0) =>
            {
                quote!(#wait if #guard { #body } else { #withdraw })
            }
            Some(guard) => {
                quote!(let __passes = #lex.__is_resumed() || { #guard }; if __passes { #wait #body } else { #withdraw })
            }
        };
        let run = self.usage.unify(run);
        quote! {
            #(#attributes)*
            #[cfg_attr(not(debug_assertions), inline(always))]
            #[allow(unreachable_code, unused_braces, non_upper_case_globals, clippy::diverging_sub_expression)]
            fn #name<#own_input>(&mut #this, __rule: u16, #lex: &mut #private::Context<'_, #input, Self>, __slot: &mut #private::Slot<#private::Item<#token, #error>>)
                -> ::core::result::Result<#private::Outcome, #carrier>
            {
                #(#[allow(dead_code)] const #named: #condition = #condition::#named;)*
                #(const #undeclared: #condition = #condition::Initial;)*
                #reject_macro
                let __ladder = #private::Value::<(), #token, #carrier, #error>::LADDER;
                #opening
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

/// Whether an attribute of a rule means nothing to the code of its action.
fn is_inert(attribute: &Attribute) -> bool {
    attribute.path().is_ident("doc") || attribute.path().is_ident("blank")
}
