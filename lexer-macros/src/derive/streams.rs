//! Writes what lets a token enum run on chunks, if it can.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Expr, GenericArgument, PathArguments, Type};

use super::callback::Callback;
use super::check::{Action, Checked};
use super::generics::Head;
use super::names::Names;
use super::syntax::{Form, Tokens};

pub fn streamable(
    tokens: &Tokens,
    checked: &Checked<'_>,
    head: &mut Head<'_>,
    names: &Names<'_>,
) -> Option<TokenStream> {
    let (settings, Names { private, lexer, .. }) = (&tokens.settings, names);
    let input = head.input.clone();
    let mut spell = |ty: Option<&Type>| head.spell(ty);
    let shared = [&settings.extras, &settings.error].map(|ty| spell(ty.as_ref()));
    let fields: Vec<_> = tokens.fields.iter().map(|field| spell(Some(field))).collect();
    let borrows = |ty: &TokenStream| has_lifetime(ty.clone(), &input.ident);
    // The `impl` compiles only if the enum is covariant, and must not break one that is not.
    let can_lend = |field: &TokenStream| {
        !borrows(field)
            || syn::parse2(field.clone()).is_ok_and(|ty| is_covariant(&ty, &input.ident))
    };
    if shared.iter().any(borrows)
        || !head.has_only_input()
        || !(settings.lends || fields.iter().all(can_lend))
    {
        return None;
    }

    let on_error = names.needs(settings.on_error.as_ref(), settings.error_needs.as_ref());
    let is_unbounded = |callback: &Option<Callback>, needs: &Option<Expr>| {
        needs.is_none() && callback.as_ref().is_some_and(Callback::may_read_input)
    };
    let acts = |action: &&Action<'_>| !action.rule.is_constructor() && !action.rule.is_skip();
    let actions = || checked.actions.iter().filter(acts);
    let sees_all = is_unbounded(&settings.on_error, &settings.error_needs)
        || actions().any(|action| is_unbounded(&action.rule.callback, &action.rule.needs));
    let arms = actions().filter(|action| !matches!(action.rule.form, Form::Eof(_))).map(|action| {
        let needs = names.needs(action.rule.callback.as_ref(), action.rule.needs.as_ref());
        let selector = names.selector(action);
        quote!(#selector => #needs,)
    });

    let (own_type, kept) = (&head.own_type, head.kept_type());
    let is_borrowing = borrows(own_type);
    let mode = if is_borrowing { quote!(Borrowing) } else { quote!(Owning) };
    Some(quote! {
        #[automatically_derived]
        impl #private::Streamable for #kept {
            type Token<#input> = #own_type;
            type Mode = #private::#mode;
            const SEES_ALL: bool = #sees_all;

            #[inline]
            fn needs<#input>(__rule: u16, #lexer: &#private::Lexer<#input, <Self as #private::Streamable>::Token<#input>>) -> usize {
                usize::saturating_add(match __rule { #(#arms)* _ => 0 }, #on_error)
            }
            #[inline]
            fn shorten<'__short, '__long: '__short>(__token: <Self as #private::Streamable>::Token<'__long>) -> <Self as #private::Streamable>::Token<'__short> { __token }
            #[inline]
            fn shorten_ref<'__short, '__long: '__short, __E>(
                __item: &'__short ::core::result::Result<<Self as #private::Streamable>::Token<'__long>, __E>,
            ) -> &'__short ::core::result::Result<<Self as #private::Streamable>::Token<'__short>, __E> { __item }
        }
    })
}

impl Names<'_> {
    /// How many characters `callback` reads ahead, where the user has said `needs`.
    fn needs(&self, callback: Option<&Callback>, needs: Option<&Expr>) -> TokenStream {
        let Self { private, lexer, .. } = self;
        match needs {
            Some(closure @ Expr::Closure(_)) => quote!(#private::measure(#lexer, #closure)),
            Some(count) => count.to_token_stream(),
            None if callback.is_some_and(Callback::may_read_input) => quote!(usize::MAX),
            None => quote!(0),
        }
    }
}

fn has_lifetime(code: TokenStream, name: &Ident) -> bool {
    let mut is_after_tick = false;
    code.into_iter().any(|tree| {
        let is_tick = matches!(&tree, TokenTree::Punct(punct) if punct.as_char() == '\'');
        match (std::mem::replace(&mut is_after_tick, is_tick), tree) {
            (true, TokenTree::Ident(own)) => own == *name,
            (_, TokenTree::Group(group)) => has_lifetime(group.stream(), name),
            _ => false,
        }
    })
}

/// Whether `ty` is surely covariant in the lifetime `name`.
fn is_covariant(ty: &Type, name: &Ident) -> bool {
    let is_free = |ty: &Type| !has_lifetime(ty.to_token_stream(), name);
    match ty {
        Type::Group(group) => is_covariant(&group.elem, name),
        Type::Reference(reference) => is_free(&reference.elem),
        Type::Tuple(tuple) => tuple.elems.iter().all(|part| is_covariant(part, name)),
        Type::Path(path) if !is_free(ty) => path.path.segments.last().is_some_and(|last| {
            let PathArguments::AngleBracketed(list) = &last.arguments else { return false };
            list.args.iter().all(|argument| match argument {
                GenericArgument::Type(inner) if last.ident == "Cow" => is_free(inner),
                GenericArgument::Type(inner) => {
                    (last.ident == "Option" || last.ident == "Vec") && is_covariant(inner, name)
                }
                _ => last.ident == "Cow",
            })
        }),
        _ => is_free(ty),
    }
}
