//! Asks the compiler what a macro cannot see: whether a `cfg` holds, and what a set of rules has.
//!
//! A block with an open question expands to a call of the same macro, with the same block and one
//! more answer. Parsing meets the questions in the same order each time, so the answers are a list.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::quote;
use syn::Path;

pub enum Question {
    Cfg(TokenStream),
    Set(Path),
}

#[derive(Default)]
pub struct Answers {
    given: Vec<TokenTree>,
    /// How many of them have been taken.
    taken: usize,
    /// Each predicate is asked only once.
    predicates: Vec<(String, bool)>,
    /// The first question that has no answer.
    pub open: Option<Question>,
}

/// What the macro of a set of rules answers.
pub struct Set {
    /// The same for each use of one set.
    pub id: String,
    /// The answers to the set's own questions, from where it was written.
    pub answers: Answers,
    pub body: TokenStream,
}

impl Answers {
    fn new(given: TokenStream) -> Self {
        Self { given: given.into_iter().collect(), ..Self::default() }
    }

    fn take(&mut self, question: Question) -> Option<TokenTree> {
        let answer = self.given.get(self.taken).cloned();
        if answer.is_none() {
            self.open.get_or_insert(question);
        }
        self.taken += 1;
        answer
    }

    /// Whether `#[cfg(predicate)]` holds. While that is open, it does not.
    pub fn holds(&mut self, predicate: TokenStream) -> bool {
        let text = predicate.to_string();
        if let Some(&(_, holds)) = self.predicates.iter().find(|known| known.0 == text) {
            return holds;
        }
        let holds =
            self.take(Question::Cfg(predicate)).is_some_and(|answer| answer.to_string() == "true");
        self.predicates.push((text, holds));
        holds
    }

    /// The set at `path`, unless that is open.
    pub fn set(&mut self, path: Path) -> Option<Set> {
        let TokenTree::Group(answer) = self.take(Question::Set(path))? else { return None };
        let mut parts = answer.stream().into_iter();
        let (id, TokenTree::Group(answers)) = (parts.next()?.to_string(), parts.next()?) else {
            return None;
        };
        Some(Set { id, answers: Self::new(answers.stream()), body: parts.collect() })
    }
}

/// The input of `lexer!` or `rules!`.
pub struct Call {
    /// The path of the `lexlane` crate.
    pub root: TokenStream,
    given: TokenStream,
    pub body: TokenStream,
}

impl Call {
    pub fn new(input: TokenStream) -> Self {
        let mut trees = input.into_iter().peekable();
        let root = trees.next().into_iter().collect();
        let is_list = |tree: &TokenTree| matches!(tree, TokenTree::Group(list) if list.delimiter() == Delimiter::Bracket);
        let given = match trees.next_if(is_list) {
            Some(TokenTree::Group(list)) => list.stream(),
            _ => TokenStream::new(),
        };
        Self { root, given, body: trees.collect() }
    }

    pub fn answers(&self) -> Answers {
        Answers::new(self.given.clone())
    }

    /// The code that calls the hidden macro `name` again, with the answer to `question`.
    pub fn ask(&self, name: &str, question: &Question) -> TokenStream {
        let (Self { root, given, body }, name) = (self, Ident::new(name, Span::call_site()));
        match question {
            Question::Cfg(predicate) => quote! {
                #[cfg(#predicate)] #root::__private::#name! { #root [#given true] #body }
                #[cfg(not(#predicate))] #root::__private::#name! { #root [#given false] #body }
            },
            Question::Set(path) => quote!(#path! { #root #name [#given] #body }),
        }
    }

    /// The arm of the macro by which a set answers [`Call::ask`].
    pub fn answer(&self, id: &Ident, body: &TokenStream) -> TokenStream {
        let given = &self.given;
        quote! {
            ($__root:tt $__name:ident [$($__given:tt)*] $($__body:tt)*) => {
                $__root::__private::$__name! { $__root [$($__given)* (#id [#given] #body)] $($__body)* }
            };
        }
    }
}
