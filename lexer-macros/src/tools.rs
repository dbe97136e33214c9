//! The options `trace`, `profile` and `pictures`, and the code that they add to an expansion.

use lexer_compiler::grammar::Grammar;
use lexer_compiler::lint::Subject;
use lexer_compiler::picture::{self, Graph};
use lexer_compiler::source::Source;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::Visibility;

#[derive(Clone, Copy, Default)]
pub struct Tools {
    trace: bool,
    profile: bool,
    pictures: bool,
}

impl Tools {
    pub const NAMES: [&str; 3] = ["trace", "profile", "pictures"];

    /// Switches the option `name` on, which is one of [`Tools::NAMES`].
    pub fn switch_on(&mut self, name: &Ident) -> syn::Result<()> {
        match name.to_string().as_str() {
            "pictures" => self.pictures = true,
            _ if !cfg!(feature = "std") => {
                let text = format!("`{name}` needs the feature `std` of lexlane");
                return Err(syn::Error::new(name.span(), text));
            }
            "trace" => self.trace = true,
            _ => self.profile = true,
        }
        Ok(())
    }

    /// Whether every match must run an action, under the runtime's `Watch`.
    pub fn watches(self) -> bool {
        self.trace || self.profile
    }

    /// `static __WATCH`, if there is one.
    pub fn watch(
        self,
        private: &TokenStream,
        grammar: &Grammar,
        source: &Source,
    ) -> Option<TokenStream> {
        let Self { trace: traces, profile: profiles, .. } = self.watches().then_some(self)?;
        let conditions = grammar.conditions.iter().map(|condition| &condition.name);
        let patterns = source.patterns.iter().map(|pattern| {
            let (label, file, line) = (pattern.label(), &pattern.place.file, pattern.place.line);
            quote!(#private::Written(#label, #file, #line))
        });
        let pattern_of = source.pattern_of.iter().map(|&pattern| pattern as u16);
        Some(quote! {
            static __WATCH: #private::Watch = #private::Watch::new(#private::Watched {
                traces: #traces,
                profiles: #profiles,
                conditions: &[#(#conditions),*],
                patterns: &[#(#patterns),*],
                pattern_of: &[#(#pattern_of),*],
            });
        })
    }

    /// The automaton of each condition and then the graph of changes, if they are wanted.
    pub fn draw(self, subject: Subject<'_>) -> Vec<Graph> {
        if self.pictures { picture::draw(subject) } else { Vec::new() }
    }

    /// The lexer's functions for these tools. `graphs` come from [`Tools::draw`].
    pub fn functions(
        self,
        private: &TokenStream,
        visibility: &Visibility,
        condition: &TokenStream,
        graphs: &[Graph],
    ) -> TokenStream {
        let head = |doc: &str| quote!(#[doc = #doc] #[allow(dead_code)] #visibility fn);
        let profile = self.profile.then(|| {
            let head = head("What all lexers of this type have done since the last call.");
            quote!(#head take_profile() -> #private::Profile { __WATCH.take_profile() })
        });
        let pictures = self.pictures.then(|| {
            let mut pictures: Vec<_> = graphs.iter().map(|graph| (graph.dot(), graph.mermaid())).collect();
            let (dot, mermaid) = pictures.pop().unwrap_or_default();
            let (dots, mermaids): (Vec<_>, Vec<_>) = pictures.into_iter().unzip();
            let initial = head("The minimal automaton of `Initial`.");
            let automaton = head("The minimal automaton of `condition`.");
            let changes = head("The conditions, and the rules that lead from one to another.");
            quote! {
                #initial picture() -> #private::Picture {
                    Self::picture_of(<#condition as #private::Condition>::ALL[0])
                }
                #automaton picture_of(condition: #condition) -> #private::Picture {
                    let all: &[#private::Picture] = &[#(#private::Picture { dot: #dots, mermaid: #mermaids }),*];
                    all[#private::Condition::index(condition) as usize]
                }
                #changes picture_of_conditions() -> #private::Picture {
                    #private::Picture { dot: #dot, mermaid: #mermaid }
                }
            }
        });
        quote!(#profile #pictures)
    }
}
