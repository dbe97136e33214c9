//! Reads the declarations and rules of a lexer or a set. After a mistake it skips to the next item
//! and goes on.

use lexer_compiler::text::nearest;
use lexer_compiler::warning::{Allowed, Lint};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser as _};
use syn::{Attribute, Error, Generics, Ident, Path, Result, Token, Type, braced, token};

use super::answers::Answers;
use super::attributes::{configure, take_allowed};
use super::names::{Names, Origin};
use super::options::is_ours;
use super::patterns::patterns;
use super::recover::{action, ends_in_block, guard, skip_item};
use super::syntax::{Definition, Hook, Rule, TokenType};
use crate::conditions::{Declaration, Scope};
use crate::messages::Messages;

/// The fields of `Lexer` that come from what follows its struct.
#[derive(Default)]
pub struct Items {
    pub token: Option<TokenType>,
    pub error: Option<Type>,
    pub conditions: Vec<Declaration>,
    pub definitions: Vec<Definition>,
    pub pre: Option<Hook>,
    pub before: Option<Hook>,
    pub mid: Option<Hook>,
    pub post: Option<Hook>,
    pub prefixes: Vec<Scope>,
    pub rules: Vec<Rule>,
}

impl Items {
    pub fn of_lexer(
        input: ParseStream<'_>,
        allowed: Allowed,
        answers: &mut Answers,
        messages: &mut Messages,
    ) -> Self {
        let mut parser = Parser::new(Around { allowed, ..Around::default() }, answers, messages);
        parser.items(input);
        let Parser { items, mut names, used, .. } = parser;
        names.override_by(None, &used);
        Self {
            conditions: names.conditions(messages),
            definitions: names.definitions(messages),
            ..items
        }
    }

    /// Reads a set where it is written, for its mistakes and its questions.
    pub fn of_set(body: TokenStream, answers: &mut Answers, messages: &mut Messages) {
        Parser::new(Around { is_in_set: true, ..Around::default() }, answers, messages).set(body);
    }
}

/// What an item takes from the blocks and the `use`s around it.
#[derive(Clone, Default)]
struct Around {
    attributes: Vec<Attribute>,
    allowed: Allowed,
    prefixes: Vec<usize>,
    origin: Origin,
    is_in_set: bool,
    /// Whether a `cfg` leaves the item out, so that it is only read.
    is_off: bool,
    /// Whether an earlier `use` of this set has brought its declarations, and its rules too.
    has_declarations: bool,
    has_rules: bool,
}

struct Parser<'a> {
    items: Items,
    names: Names,
    around: Around,
    /// The id of each set, with the prefixes under which it has been used.
    sets: Vec<(String, Vec<Vec<usize>>)>,
    /// The set of each `use` so far.
    used: Vec<usize>,
    answers: &'a mut Answers,
    messages: &'a mut Messages,
}

impl<'a> Parser<'a> {
    fn new(around: Around, answers: &'a mut Answers, messages: &'a mut Messages) -> Self {
        let (items, names, sets, used) = Default::default();
        Self { items, names, around, sets, used, answers, messages }
    }

    /// Reads the body of a set, which is a block with attributes.
    fn set(&mut self, body: TokenStream) {
        let read = |input: ParseStream<'_>| {
            let attributes = self.attributes(input)?;
            self.around.attributes.extend(attributes);
            self.block(input)
        };
        let result = read.parse2(body);
        self.messages.note(result);
    }

    fn block(&mut self, input: ParseStream<'_>) -> Result<()> {
        let content;
        braced!(content in input);
        self.items(&content);
        input.parse::<Option<Token![,]>>().map(drop)
    }

    fn items(&mut self, input: ParseStream<'_>) {
        while !input.is_empty() && self.answers.open.is_none() {
            let (outer, attempt) = (self.around.clone(), input.fork());
            match self.item(&attempt) {
                Ok(()) => input.advance_to(&attempt),
                Err(error) => {
                    self.messages.push(error);
                    skip_item(input);
                }
            }
            self.around = outer;
        }
        // With a question open, the next expansion reads all again.
        let rest = input.parse::<TokenStream>();
        self.messages.note(rest);
    }

    /// Applies `cfg` and our names in `allow` to the item that follows, and gives its other attributes.
    fn attributes(&mut self, input: ParseStream<'_>) -> Result<Vec<Attribute>> {
        let mut attributes = input.call(Attribute::parse_outer)?;
        self.around.is_off = self.around.is_off || !configure(&mut attributes, self.answers);
        if self.around.is_off {
            attributes.clear();
        }
        self.around.allowed = self.around.allowed.and(take_allowed(&mut attributes));
        Ok(attributes)
    }

    fn item(&mut self, input: ParseStream<'_>) -> Result<()> {
        let attributes = self.attributes(input)?;
        let word = input.cursor().ident().map(|(word, _)| word.to_string());
        let is_hook = input.peek2(token::Brace) || input.peek2(Token![->]);
        let declaration: fn(&mut Self, ParseStream<'_>) -> Result<()> = match word.as_deref() {
            Some("type") => |this, input| this.only_for_lexer(input, Self::type_alias),
            Some("pre" | "before" | "mid" | "post") if is_hook => {
                |this, input| this.only_for_lexer(input, Self::hook)
            }
            Some("let") => Self::definition,
            Some("inclusive" | "exclusive") if input.peek2(Ident) => Self::conditions,
            Some("fn" | "pub" | "const" | "static" | "impl" | "enum" | "struct")
                if input.peek2(Ident::peek_any) && !input.peek2(Token![if]) =>
            {
                return Err(
                    input.error("Rust items go outside `lexer!`, and methods in an `impl` there")
                );
            }
            _ => {
                self.around.attributes.extend(attributes);
                return self.rules(input);
            }
        };
        for attribute in attributes {
            if is_ours(&attribute) {
                self.messages.push(Error::new_spanned(
                    attribute,
                    "options go on the struct; move this above it",
                ));
            } else if !attribute.path().is_ident("doc") && !attribute.path().is_ident("allow") {
                let text = "a declaration can have `#[cfg(..)]` and `#[allow(..)]`, but not this";
                self.messages.push(Error::new_spanned(attribute, text));
            }
        }
        declaration(self, input)
    }

    /// Reads a type or a block of code with `read`, and keeps it only where it can stand.
    fn only_for_lexer(
        &mut self,
        input: ParseStream<'_>,
        read: fn(&mut Self, ParseStream<'_>) -> Result<()>,
    ) -> Result<()> {
        if self.around.is_in_set {
            let text = "a set has only definitions, conditions and rules; move this to the lexers that use it";
            self.messages.push(input.error(text));
        } else if !self.around.is_off {
            return read(self, input);
        }
        let kept = std::mem::take(&mut self.items);
        let result = read(self, input);
        self.items = kept;
        result
    }

    /// Takes the `;` that ends a declaration, whose last token is at `last`.
    fn semicolon(&mut self, input: ParseStream<'_>, last: Span) -> Result<()> {
        if input.parse::<Option<Token![;]>>()?.is_none() {
            self.messages.error(last, "expected `;` after this, to end the declaration");
            input.parse::<Option<Token![,]>>()?;
        }
        Ok(())
    }

    fn keeps_declarations(&self) -> bool {
        !self.around.is_off && !self.around.has_declarations
    }

    fn definition(&mut self, input: ParseStream<'_>) -> Result<()> {
        input.parse::<Token![let]>()?;
        let name = input.call(Ident::parse_any)?;
        let patterns = input.parse::<Token![=]>().and_then(|_| patterns(input));
        // Even a broken definition is known, so that its uses add no errors.
        let (known, allowed) = (patterns.clone().unwrap_or_default(), self.around.allowed);
        if self.keeps_declarations() {
            self.names.define(self.around.origin, Definition { name, patterns: known, allowed });
        }
        self.semicolon(input, patterns?.last().map_or_else(Span::call_site, |last| last.span))
    }

    fn conditions(&mut self, input: ParseStream<'_>) -> Result<()> {
        let is_exclusive = input.parse::<Ident>()? == "exclusive";
        let names = self.names(input)?;
        let (last, Around { origin, allowed, .. }) = (names[names.len() - 1].span(), &self.around);
        if self.keeps_declarations() {
            for name in names {
                let declaration = Declaration { name, is_exclusive, allowed: *allowed };
                self.names.declare(*origin, declaration);
            }
        }
        self.semicolon(input, last)
    }

    fn names(&mut self, input: ParseStream<'_>) -> Result<Vec<Ident>> {
        let first = input.parse().map_err(|_| input.error("expected the name of a condition"));
        let mut names = vec![first?];
        loop {
            let has_comma = input.parse::<Option<Token![,]>>()?.is_some();
            let is_listed =
                input.peek2(Token![,]) || input.peek2(Token![;]) || input.peek2(Token![>]);
            if !input.peek(Ident) || !has_comma && !is_listed {
                return Ok(names);
            }
            if !has_comma {
                self.messages.push(input.error("expected `,` before this condition"));
            }
            names.push(input.parse()?);
        }
    }

    fn type_alias(&mut self, input: ParseStream<'_>) -> Result<()> {
        input.parse::<Token![type]>()?;
        let (ident, generics): (Ident, Generics) = (input.parse()?, input.parse()?);
        input.parse::<Token![=]>()?;
        let ty: Type = input.parse()?;
        let last = ty.to_token_stream().into_iter().last().map_or(ident.span(), |last| last.span());
        let lifetime = generics.lifetimes().next().map(|parameter| parameter.lifetime.clone());
        let name = nearest(&ident.to_string(), ["Token", "Error"]);
        let most_parameters = usize::from(name == Some("Token") && lifetime.is_some());
        let is_repeated = match name {
            Some("Token") if self.items.token.is_none() => {
                self.items.token.replace(TokenType { lifetime, ty }).is_some()
            }
            Some("Error") if self.items.error.is_none() => self.items.error.replace(ty).is_some(),
            _ => true,
        };
        match name {
            Some(name) if ident == name && is_repeated => {
                let text = format!("`type {name}` is declared twice; remove one");
                self.messages.error(ident.span(), text);
            }
            Some(name) if ident != name && !is_repeated => {
                let text = format!("a lexer has no type `{ident}`; did you mean `{name}`?");
                self.messages.error(ident.span(), text);
            }
            _ if is_repeated => {
                let text = "a lexer's types are `Token` and `Error`; declare others outside it";
                self.messages.error(ident.span(), text);
            }
            _ if generics.params.len() > most_parameters => {
                let text = "only `Token` takes a parameter, which is the input's lifetime; put others on the struct";
                self.messages.push(Error::new_spanned(generics, text));
            }
            _ => {}
        }
        self.semicolon(input, last)
    }

    fn hook(&mut self, input: ParseStream<'_>) -> Result<()> {
        let keyword: Ident = input.parse()?;
        let output = input.parse::<Option<Token![->]>>()?.map(|_| input.parse()).transpose()?;
        if !input.peek(token::Brace) {
            return Err(input.error("expected a block"));
        }
        let body = input.parse::<TokenTree>()?.into_token_stream();
        input.parse::<Option<Token![,]>>()?;
        let slot = match keyword.to_string().as_str() {
            "pre" => &mut self.items.pre,
            "before" => &mut self.items.before,
            "mid" => &mut self.items.mid,
            _ => &mut self.items.post,
        };
        if slot.is_some() {
            self.messages
                .error(keyword.span(), format!("there are two `{keyword}` blocks; join them"));
        }
        slot.get_or_insert(Hook { keyword, output, body });
        Ok(())
    }

    /// Reads `<..>` if that comes next, and gives its place among the lexer's prefixes.
    fn prefix(&mut self, input: ParseStream<'_>) -> Result<Option<usize>> {
        if input.peek(Token![<<]) || input.parse::<Option<Token![<]>>()?.is_none() {
            return Ok(None);
        }
        let is_all = input.parse::<Option<Token![*]>>()?.is_some();
        let scope = if is_all { Scope::All } else { Scope::Named(self.names(input)?) };
        input
            .parse::<Token![>]>()
            .map_err(|_| input.error("expected `>`, to end the conditions"))?;
        // The conditions of a rule that is left out may be left out too.
        self.items.prefixes.push(if self.around.is_off { Scope::All } else { scope });
        Ok(Some(self.items.prefixes.len() - 1))
    }

    /// Reads a rule, a block or a `use`.
    fn rules(&mut self, input: ParseStream<'_>) -> Result<()> {
        let prefix = self.prefix(input)?;
        if input.peek(token::Brace) {
            self.around.prefixes.extend(prefix);
            self.block(input)
        } else if input.peek(Token![use]) {
            self.around.prefixes.extend(prefix);
            self.use_set(input)
        } else {
            self.rule(input, prefix)
        }
    }

    fn use_set(&mut self, input: ParseStream<'_>) -> Result<()> {
        let error = input.error(
            "here `use path::name;` names a set of `rules!`; Rust's imports go outside the macro",
        );
        input.parse::<Token![use]>()?;
        let is_library = |path: &Path| {
            ["std", "core", "alloc"].iter().any(|name| path.segments[0].ident == name)
        };
        let path = input.call(Path::parse_mod_style).ok();
        let path = path.filter(|path| !is_library(path) && !input.peek(Token![as])).ok_or(error)?;
        self.semicolon(input, path.segments[path.segments.len() - 1].ident.span())?;
        let set = if self.around.is_off { None } else { self.answers.set(path) };
        let Some(mut set) = set else { return Ok(()) };

        let known = self.sets.iter().position(|(id, _)| *id == set.id);
        let number = known.unwrap_or_else(|| {
            self.sets.push((set.id, Vec::new()));
            self.sets.len() - 1
        });
        let (around, prefixes) = (&mut self.around, &mut self.sets[number].1);
        (around.origin, around.is_in_set) = (Some(number), true);
        (around.has_declarations, around.has_rules) =
            (known.is_some(), prefixes.contains(&around.prefixes));
        prefixes.push(around.prefixes.clone());
        for lint in [Lint::UnusedDefinition, Lint::UnreachableRule, Lint::UnreachableCondition] {
            around.allowed = around.allowed.with(lint);
        }
        self.used.push(number);
        let first_inner = self.used.len();

        // The set has reported its own mistakes of syntax.
        let errors = self.messages.count();
        std::mem::swap(self.answers, &mut set.answers);
        self.set(set.body);
        std::mem::swap(self.answers, &mut set.answers);
        self.messages.withdraw_since(errors);
        self.names.override_by(Some(number), &self.used[first_inner..]);
        Ok(())
    }

    /// `prefix` holds for the alternatives up to one that has a prefix of its own.
    fn rule(&mut self, input: ParseStream<'_>, mut prefix: Option<usize>) -> Result<()> {
        let (mut own, mut prefixes) = (Vec::new(), Vec::new());
        loop {
            if !(input.peek(Token![|]) && input.peek2(Token![<])) {
                own.extend(patterns(input)?);
                prefixes.resize(
                    own.len(),
                    self.around.prefixes.iter().copied().chain(prefix).collect(),
                );
            }
            if input.parse::<Option<Token![|]>>()?.is_none() {
                break;
            }
            prefix = self.prefix(input)?;
        }
        if input.peek(Token![..]) {
            return Err(input.error(r#"a range is not a pattern; write a class, as in `r"[a-z]"`"#));
        }
        let mut context = None;
        if input.parse::<Option<Token![/]>>()?.is_some() {
            let is_negated = input.parse::<Option<Token![!]>>()?.is_some();
            context = Some((patterns(input)?, is_negated));
        }
        let guard = input.parse::<Option<Token![if]>>()?.map(|_| guard(input)).transpose()?;
        let mut needs = None;
        if input.cursor().ident().is_some_and(|(word, _)| word == "needs") {
            input.parse::<Ident>()?;
            needs = Some(input.parse()?);
        }
        if input.parse::<Option<Token![=>]>>()?.is_none() {
            return Err(input.error("expected `=>` and an action; a rule is `<conditions> pattern / context if guard needs count => action,`"));
        }
        let (action, is_finished) = action(input)?;
        let lacks_comma = !input.peek(Token![,]) && !input.is_empty() && is_finished;
        if input.peek(Token![;]) {
            self.messages.push(input.error("a rule ends with `,`, as an arm of a `match` does"));
            input.parse::<Token![;]>()?;
        } else if lacks_comma && !ends_in_block(&action) {
            let last = action.to_token_stream().into_iter().last();
            let span = last.map_or_else(|| input.span(), |last| last.span());
            self.messages.error(span, "expected `,` after this, to end the rule");
        }
        if !self.around.is_off && !self.around.has_rules {
            let (attributes, allowed) = (self.around.attributes.clone(), self.around.allowed);
            self.items.rules.push(Rule {
                attributes,
                allowed,
                prefixes,
                patterns: own,
                context,
                guard,
                needs,
                action,
            });
        }
        input.parse::<Option<Token![,]>>().map(drop)
    }
}
