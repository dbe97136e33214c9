//! Reads which of our warnings a `lexer!` switches off.

use lexer_compiler::warning::Allowed;
use quote::quote;
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token};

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
