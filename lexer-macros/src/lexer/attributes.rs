//! Reads the attributes of a lexer and of its parts, and takes out those that are not for rustc.

use lexer_compiler::warning::Allowed;
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token};

use super::answers::Answers;

/// Settles each `cfg` and `cfg_attr`, and says whether the item is there.
pub fn configure(attributes: &mut Vec<Attribute>, answers: &mut Answers) -> bool {
    let mut at = 0;
    while let Some(attribute) = attributes.get(at) {
        let is_cfg = attribute.path().is_ident("cfg");
        let (Meta::List(list), true) =
            (&attribute.meta, is_cfg || attribute.path().is_ident("cfg_attr"))
        else {
            at += 1;
            continue;
        };
        let mut trees = list.tokens.clone().into_iter();
        let is_comma =
            |tree: &TokenTree| matches!(tree, TokenTree::Punct(punct) if punct.as_char() == ',');
        let predicate: TokenStream = trees.by_ref().take_while(|tree| !is_comma(tree)).collect();
        let added = Punctuated::<Meta, Token![,]>::parse_terminated.parse2(trees.collect());
        // Whoever meets a malformed one next reports it.
        let Some(added) =
            added.ok().filter(|added| !predicate.is_empty() && added.is_empty() == is_cfg)
        else {
            at += 1;
            continue;
        };
        let (attribute, holds) = (attributes.remove(at), answers.holds(predicate));
        if is_cfg && !holds {
            return false;
        }
        for meta in added.into_iter().rev().filter(|_| holds) {
            attributes.insert(at, Attribute { meta, ..attribute.clone() });
        }
    }
    true
}

/// Takes our names out of each `#[allow(..)]`, since the compiler does not know them.
pub fn take_allowed(attributes: &mut Vec<Attribute>) -> Allowed {
    let mut allowed = Allowed::default();
    attributes.retain_mut(|attribute| {
        let Meta::List(list) = &mut attribute.meta else { return true };
        let names = list
            .path
            .is_ident("allow")
            .then(|| list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok());
        let Some(names) = names.flatten() else { return true };
        let mut others = Vec::new();
        for name in names {
            match name.path().get_ident().and_then(|name| Allowed::named(&name.to_string())) {
                Some(ours) => allowed = allowed.and(ours),
                None => others.push(name),
            }
        }
        if others.iter().any(|name| name.path().is_ident("warnings")) {
            allowed = Allowed::ALL;
        }
        list.tokens = quote!(#(#others),*);
        others.iter().any(|name| !name.path().is_ident("reason"))
    });
    allowed
}
