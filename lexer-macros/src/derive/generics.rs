//! Works out the head of the `impl`: the input's lifetime, and the types that stand for the enum's
//! parameters.

use lexer_compiler::text::unknown;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{GenericParam, Generics, Lifetime, LifetimeParam, Type, WherePredicate};

use super::syntax::{InputLifetime, Tokens};
use crate::messages::Messages;
use crate::walk::{Node, Walk, rename};

pub struct Head<'a> {
    /// The parameters and bounds of the `impl`.
    pub generics: Generics,
    /// The enum with its arguments.
    pub own_type: TokenStream,
    pub input: Lifetime,
    /// The enum's only lifetime, if that goes by the input's name here.
    renamed: Option<Lifetime>,
    types: &'a [(Ident, Type)],
}

impl<'a> Head<'a> {
    pub fn new(tokens: &'a Tokens, messages: &mut Messages) -> Self {
        let (input, renamed) = input_lifetime(tokens, messages);
        let types = tokens.settings.types.as_slice();
        let known: Vec<_> = tokens.generics.type_params().map(|p| p.ident.to_string()).collect();
        for (name, _) in types.iter().filter(|(name, _)| !known.contains(&name.to_string())) {
            let known = known.iter().map(String::as_str);
            let text = unknown("type parameter", &name.to_string(), known, "remove this");
            messages.error(name.span(), text);
        }
        let mut head =
            Self { generics: Generics::default(), own_type: quote!(), input, renamed, types };

        let mut generics = tokens.generics.clone();
        Walk(&mut |node| head.respell(node)).generics(&mut generics);
        let arguments = generics.params.iter().map(|parameter| match parameter {
            GenericParam::Lifetime(parameter) => parameter.lifetime.to_token_stream(),
            GenericParam::Const(parameter) => parameter.ident.to_token_stream(),
            GenericParam::Type(parameter) => match head.concrete(&parameter.ident) {
                Some(concrete) => concrete.into_token_stream(),
                None => parameter.ident.to_token_stream(),
            },
        });
        let name = &tokens.name;
        head.own_type = quote!(#name<#(#arguments),*>);

        let is_open = |parameter: &GenericParam| !matches!(parameter, GenericParam::Type(own) if head.concrete(&own.ident).is_some());
        generics.params = generics.params.into_iter().filter(is_open).collect();
        if generics.lifetimes().all(|parameter| parameter.lifetime != head.input) {
            generics
                .params
                .insert(0, GenericParam::Lifetime(LifetimeParam::new(head.input.clone())));
        }
        head.generics = generics;
        head
    }

    /// A type from an attribute, as the `impl` must spell it.
    pub fn spell(&mut self, ty: Option<&Type>) -> TokenStream {
        let Some(mut ty) = ty.cloned() else { return quote!(()) };
        Walk(&mut |node| self.respell(node)).ty(&mut ty);
        fill_elided(&mut ty, &self.input);
        ty.into_token_stream()
    }

    /// The enum on input that lives for ever.
    pub fn kept_type(&self) -> TokenStream {
        self.type_for("'static")
    }

    /// Whether the enum has no parameter but the input's lifetime, and no bounds.
    pub fn has_only_input(&self) -> bool {
        let is_input = |parameter: &GenericParam| matches!(parameter, GenericParam::Lifetime(own) if own.lifetime == self.input && own.bounds.is_empty());
        self.generics.params.iter().all(is_input)
            && self.generics.where_clause.as_ref().is_none_or(|clause| clause.predicates.is_empty())
    }

    /// The enum with `lifetime` for that of the input.
    pub fn type_for(&self, lifetime: &str) -> TokenStream {
        let mut ty = syn::parse2(self.own_type.clone()).unwrap_or(Type::Verbatim(quote!()));
        rename(&mut ty, &self.input, &Lifetime::new(lifetime, Span::call_site()));
        ty.into_token_stream()
    }

    /// Puts in the input's lifetime and the concrete types, and says whether to go on inside.
    fn respell(&self, node: Node<'_>) -> bool {
        match node {
            Node::Lifetime(lifetime) if self.renamed.as_ref() == Some(lifetime) => {
                *lifetime = self.input.clone()
            }
            Node::Type(ty) => {
                let name = match ty {
                    Type::Path(path) if path.qself.is_none() => path.path.get_ident(),
                    _ => None,
                };
                if let Some(concrete) = name.and_then(|name| self.concrete(name)) {
                    *ty = concrete;
                    return false;
                }
            }
            // The bounds on a concrete type are checked where the enum is named.
            Node::Where(clause) => {
                let is_open = |predicate: &WherePredicate| {
                    let WherePredicate::Type(predicate) = predicate else { return true };
                    let Type::Path(path) = &predicate.bounded_ty else { return true };
                    self.concrete(&path.path.segments[0].ident).is_none()
                };
                clause.predicates = clause.predicates.clone().into_iter().filter(is_open).collect();
            }
            _ => {}
        }
        true
    }

    fn concrete(&self, parameter: &Ident) -> Option<Type> {
        let (_, concrete) = self.types.iter().find(|(name, _)| name == parameter)?;
        let mut concrete = concrete.clone();
        if let Some(renamed) = &self.renamed {
            rename(&mut concrete, renamed, &self.input);
        }
        fill_elided(&mut concrete, &self.input);
        Some(concrete)
    }
}

/// The input's lifetime, and the enum's own if that must take its name.
fn input_lifetime(tokens: &Tokens, messages: &mut Messages) -> (Lifetime, Option<Lifetime>) {
    let own: Vec<_> = tokens.generics.lifetimes().map(|parameter| &parameter.lifetime).collect();
    let usual = Lifetime::new("'s", Span::call_site());
    match (&tokens.settings.lifetime, own.as_slice()) {
        (Some(InputLifetime::Named(name)), _) => {
            if !own.contains(&name) && !own.is_empty() {
                messages.error(name.span(), format!("the enum has no lifetime `{name}`"));
                return (own[0].clone(), None);
            }
            (name.clone(), None)
        }
        (Some(InputLifetime::Apart), _) if own.contains(&&usual) => {
            (Lifetime::new("'__input", Span::call_site()), None)
        }
        (Some(InputLifetime::Apart), _) | (None, []) => (usual, None),
        (None, &[only]) => (usual, Some(only.clone())),
        (None, &[first, second, ..]) => {
            let text = format!(
                "say which lifetime is the input's, with `#[lexlane(lifetime = {first})]` or \
                 `#[lexlane(lifetime = none)]`"
            );
            messages.error(second.span(), text);
            (first.clone(), None)
        }
    }
}

/// Gives the lifetime `input` to each one that a type leaves out.
fn fill_elided(ty: &mut Type, input: &Lifetime) {
    Walk(&mut |node| {
        match node {
            Node::Lifetime(lifetime) if lifetime.ident == "_" => *lifetime = input.clone(),
            Node::Type(Type::Reference(reference)) => {
                reference.lifetime.get_or_insert_with(|| input.clone());
            }
            Node::Type(Type::FnPtr(_)) | Node::FnArguments => return false,
            _ => {}
        }
        true
    })
    .ty(ty);
}
