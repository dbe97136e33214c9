//! The public methods of a lexer. Each is a line or two on top of the runtime.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::{Attribute, Path, Token, parse_quote};

use super::syntax::{Field, Hook};
use super::types::Types;

pub fn methods(types: &Types<'_>) -> TokenStream {
    let Types { lexer, private, text, input, own_input, token, error, .. } = types;
    let (visibility, kept) = (&lexer.visibility, types.token_for("'static"));
    let head = |doc: &str| quote!(#[doc = #doc] #[inline] #[allow(dead_code)] #visibility fn);
    let whole = if text.to_string() == "str" {
        quote!(str)
    } else {
        quote!((impl ::core::convert::AsRef<[u8]> + ?::core::marker::Sized))
    };
    let bytes = quote!((impl ::core::convert::AsRef<[u8]> + ?::core::marker::Sized));
    let result =
        |value: TokenStream| quote!(::core::result::Result<#value, #private::Error<#error>>);
    let chunk = |chunk: TokenStream, is_last| quote!(#private::Chunk::new(::core::convert::AsRef::<[u8]>::as_ref(#chunk), #is_last));
    let stream = |holder: TokenStream| quote!(#private::Stream::<Self, _, #kept, #error, #holder>);
    let (owned, borrowed) = (stream(quote!(Self)), stream(quote!(&mut Self)));
    let (more, end) = (chunk(quote!(chunk), false), chunk(quote!(""), true));
    let as_text = quote!(::core::convert::AsRef::<#text>::as_ref(input));

    let forget = types.streams.then(|| quote!(self.__run = #private::Parked::NONE;));
    let eval = quote!({ #forget #private::eval::<Self, #token, #error>(self, #as_text) });
    let (start, resume) =
        (quote!(#borrowed::start(self, #more, true)), quote!(#borrowed::resume(self, #more)));
    let finish = quote!(#borrowed::resume(self, #end));
    let reader = quote!(#private::Reader::new(reader, true));
    let read_on = quote!(#borrowed::resume(self, #private::Reader::new(reader, false)));
    let heads = [
        "Lexes all of `input`, and stops at the first error.",
        "Begins a run with its first chunk, which may end inside a character.",
        "Goes on with the next chunk of the run that `start` began.",
        "Ends the run that `start` began.",
        "Lexes all that `reader` gives, in constant memory.",
        "Goes on with the run that `start` began, with all that `reader` gives as its next chunk.",
    ]
    .map(head);
    let [eval_fn, start_fn, continue_fn, finish_fn, read_fn, read_on_fn] = &heads;

    let (in_memory, in_chunks, read);
    if lexer.token.is_some() {
        let (list, tokens_fn) =
            (result(quote!(#private::Vec<#token>)), head("An iterator of the tokens of `input`."));
        let run = quote!(#private::Tokens<#input, Self, #token, #error>);
        in_memory = quote! {
            #eval_fn eval<#own_input>(&mut self, input: &#input #whole) -> #list { #eval }
            #tokens_fn tokens<#own_input>(self, input: &#input #whole) -> #run { #private::Tokens::new(self, #as_text) }
        };
        let chunks = quote!(#private::Chunks<'__run, Self, #kept, #error>);
        in_chunks = quote! {
            #start_fn start<'__run>(&'__run mut self, chunk: &'__run #bytes) -> #chunks { #start }
            #continue_fn continue_<'__run>(&'__run mut self, chunk: &'__run #bytes) -> #chunks { #resume }
            #finish_fn finish<'__run>(&'__run mut self) -> #chunks { #finish }
        };
        read = quote! {
            #read_fn read<__R: #private::Read>(self, reader: __R) -> #private::Stream<Self, #private::Reader<__R>, #kept, #error> {
                #owned::start(self, #reader, false)
            }
            #read_on_fn continue_reading<__R: #private::Read>(&mut self, reader: __R) -> #private::Stream<Self, #private::Reader<__R>, #kept, #error, &mut Self> {
                #read_on
            }
        };
    } else {
        let output = |hook: &Option<Hook>| {
            result(
                hook.as_ref()
                    .and_then(|hook| hook.output.as_ref())
                    .map_or(quote!(()), ToTokens::to_token_stream),
            )
        };
        let (mid, post) = (output(&lexer.mid), output(&lexer.post));
        let then = |run: TokenStream, hook: TokenStream| quote!({ #private::drain(&mut #run)?; ::core::result::Result::Ok(self.#hook()) });
        let (start, resume, finish) =
            (then(start, quote!(__mid)), then(resume, quote!(__mid)), then(finish, quote!(__post)));
        let pull = then(quote!(#borrowed::start(&mut self, #reader, false)), quote!(__post));
        in_memory = quote!(#eval_fn eval(&mut self, input: &#whole) -> #post { #eval?; ::core::result::Result::Ok(self.__post()) });
        in_chunks = quote! {
            #start_fn start(&mut self, chunk: &#bytes) -> #mid #start
            #continue_fn continue_(&mut self, chunk: &#bytes) -> #mid #resume
            #finish_fn finish(&mut self) -> #post #finish
        };
        let read_on = then(read_on, quote!(__mid));
        read = quote! {
            #read_fn read(mut self, reader: impl #private::Read) -> #post #pull
            #read_on_fn continue_reading(&mut self, reader: impl #private::Read) -> #mid #read_on
        };
    }
    let new = new(types, &head("A lexer with these fields, and the others at their first values."));
    let in_pieces = types.streams.then(|| quote!(#in_chunks #private::with_std! { #read }));
    quote!(#new #in_memory #in_pieces)
}

fn new(types: &Types<'_>, head: &TokenStream) -> TokenStream {
    let private = &types.private;
    let (parameters, valued): (Vec<_>, Vec<_>) =
        types.lexer.fields.iter().partition(|field| field.value.is_none());
    // Values come first, so that they can use parameters before those move into their fields.
    let values = valued.iter().chain(&parameters).map(|field @ Field { name, value, .. }| {
        let (switches, value) = (switches(field), value.iter());
        quote!(#switches #name #(: #value)*)
    });
    let parameters = parameters.iter().map(|field @ Field { name, ty, .. }| {
        let switches = switches(field);
        quote!(#switches #name: #ty)
    });
    let parked = types.streams.then(|| quote!(__run: #private::Parked::NONE));
    quote!(#head new(#(#parameters),*) -> Self { Self { #(#values,)* #parked } })
}

/// The field's `#[cfg]` attributes.
pub fn switches(field: &Field) -> TokenStream {
    let all = field.attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    quote!(#(#all)*)
}

/// `Default`, if `new` takes nothing or the user derives it.
pub fn default(Types { lexer, .. }: &Types<'_>) -> Option<TokenStream> {
    let is_derived = lexer.attributes.iter().any(|attribute| without_default(attribute).is_some());
    let (mut generics, mut values) = (lexer.generics.clone(), Vec::new());
    for field in lexer.fields.iter().filter(|field| field.value.is_none()) {
        if !is_derived {
            return None;
        }
        let (switches, ty) = (switches(field), &field.ty);
        if switches.is_empty() {
            let bound = parse_quote!(#ty: ::core::default::Default);
            generics.make_where_clause().predicates.push(bound);
        }
        values.push(quote!(#switches ::core::default::Default::default()));
    }
    let (name, (parameters, arguments, bounds)) = (&lexer.name, generics.split_for_impl());
    Some(quote! {
        impl #parameters ::core::default::Default for #name #arguments #bounds {
            #[inline]
            fn default() -> Self { Self::new(#(#values),*) }
        }
    })
}

/// A `#[derive]` less its `Default`, if it has one. The compiler's would lose the fields' values.
pub fn without_default(attribute: &Attribute) -> Option<TokenStream> {
    let list = attribute.meta.require_list().ok().filter(|list| list.path.is_ident("derive"))?;
    let all = list.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated).ok()?;
    let is_other = |path: &&Path| path.segments.last().is_none_or(|last| last.ident != "Default");
    let others: Vec<_> = all.iter().filter(is_other).collect();
    (others.len() < all.len()).then(|| quote!(#[derive(#(#others),*)]))
}
