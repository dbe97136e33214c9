//! Token enums, each derived once by lexlane and once by logos. Each function lexes an input and
//! describes all that it sees.

macro_rules! enums {
    ($module:ident, $krate:ident, $derive:ident) => {
        #[allow(dead_code, reason = "fields are read through `Debug`")]
        #[allow(deprecated, reason = "a rule is hidden on purpose, and logos has no opt-out")]
        pub mod $module {
            use std::fmt::Debug;
            use std::num::ParseIntError;

            use $krate::{Filter, FilterResult, Lexer, Skip, $derive};

            fn text(input: &[u8]) -> &str {
                str::from_utf8(input).unwrap()
            }

            fn describe<'s, T: $derive<'s, Extras: Debug> + Debug>(
                mut lexer: Lexer<'s, T>,
            ) -> Vec<String> {
                let mut seen = Vec::new();
                while let Some(item) = lexer.next() {
                    let (span, slice, extras) = (lexer.span(), lexer.slice(), &lexer.extras);
                    seen.push(format!("{item:?} {span:?} {slice:?} {extras:?}"));
                }
                seen.push(format!("{:?} {:?}", lexer.span(), lexer.remainder()));
                seen
            }

            pub fn key_words(input: &[u8]) -> Vec<String> {
                #[derive($derive, Debug)]
                #[$krate(skip r"[ \n]+")]
                #[repr(u8)]
                enum Token {
                    #[token("if")]
                    If = 7,
                    #[token("else")]
                    Else,
                    #[regex("[a-z_][a-z0-9_]*")]
                    Name,
                    #[token(".")]
                    #[token("...")]
                    Dots,
                    #[regex("==?|=>")]
                    Sign,
                    #[regex("#.*", $krate::skip, allow_greedy = true)]
                    Comment,
                    NoRule,
                }
                describe(Token::lexer(text(input)))
            }

            pub fn error_spans(input: &[u8]) -> Vec<String> {
                #[derive($derive, Debug)]
                enum Token {
                    #[token("abc")]
                    #[token("aé")]
                    #[token("日本")]
                    #[token("b🦀")]
                    Long,
                    #[token("x")]
                    Short,
                    #[regex("\"[^\"x]*\"")]
                    Text,
                }
                describe(Token::lexer(text(input)))
            }

            pub fn json(input: &[u8]) -> Vec<String> {
                #[derive($derive, Debug)]
                #[$krate(skip r"\s+")]
                enum Token<'a> {
                    #[regex(r"[\[\]{},:]")]
                    Mark(&'a str),
                    #[token("true", |_| true)]
                    #[token("false", |_| false)]
                    Truth(bool),
                    #[token("null")]
                    Null,
                    #[regex(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?(e[+-]?[0-9]+)?", |lex| lex.slice().parse().ok())]
                    Number(f64),
                    #[regex(r#""([^"\\\n]|\\["\\n]|\\u[0-9a-f]{4})*""#)]
                    Text(&'a str),
                }
                describe(Token::lexer(text(input)))
            }

            pub fn priorities(input: &[u8]) -> Vec<String> {
                #[derive($derive, Debug)]
                #[$krate(skip(" +|zz", priority = 9))]
                enum Token {
                    #[token("é")]
                    Literal,
                    #[regex("é+")]
                    Repeated,
                    #[regex("[ab]{2}")]
                    Pair,
                    #[regex("(foo|barbar)z?")]
                    Branches,
                    #[regex("[a-z]+", priority = 3)]
                    Word,
                    #[regex(r"\d+")]
                    Digits,
                    #[token("foo", priority = 1)]
                    Hidden,
                    #[regex(r"\w", priority = 0)]
                    Last,
                }
                describe(Token::lexer(text(input)))
            }

            pub fn any_case(input: &[u8]) -> Vec<String> {
                #[derive($derive, Debug)]
                enum Token {
                    #[token("select", ignore(case))]
                    Select,
                    #[token("k", ignore(case))]
                    #[token("é", ignore(case))]
                    Letter,
                    #[regex("(?i)from|s+")]
                    Inline,
                    #[regex("0x[0-9a-f]+", ignore(case))]
                    Hex,
                }
                describe(Token::lexer(text(input)))
            }

            pub fn subpatterns(input: &[u8]) -> Vec<String> {
                #[derive($derive, Debug)]
                #[$krate(subpattern bit = "0|1", subpattern hex = "(?&bit)|[2-9a-f]")]
                #[$krate(subpattern ascii = br"\w", subpattern blank = " ")]
                #[$krate(skip "(?&blank)+")]
                enum Token {
                    #[regex("0b(?&bit)(_?(?&bit))*")]
                    Binary,
                    #[regex("0x(?&hex)+")]
                    Hex,
                    #[regex(r"-(?&ascii)+\w?")]
                    Flag,
                }
                describe(Token::lexer(text(input)))
            }

            pub fn assertions(input: &[u8]) -> Vec<String> {
                #[derive($derive, Debug)]
                enum Token {
                    #[regex("a+$", priority = 9)]
                    AtEnd,
                    #[regex("[ab]+(?m:$)", priority = 8)]
                    AtLineEnd,
                    #[regex(r"end(?-u:\b)")]
                    End,
                    #[regex("[a-z]")]
                    Letter,
                    #[regex(r"\s")]
                    Blank,
                }
                describe(Token::lexer(text(input)))
            }

            #[derive(Clone, Debug, Default, PartialEq)]
            enum Fault {
                #[default]
                Unknown,
                Number,
                At(usize),
            }

            impl From<ParseIntError> for Fault {
                fn from(_: ParseIntError) -> Self {
                    Self::Number
                }
            }

            pub fn return_types(input: &[u8]) -> Vec<String> {
                type Lexed<'a, 's> = &'a mut Lexer<'s, Token>;
                fn number(lex: Lexed) -> Result<u8, ParseIntError> {
                    lex.slice()[1..].parse()
                }
                fn filter<T>(lex: Lexed, value: T) -> Filter<T> {
                    if number(lex).is_ok() { Filter::Emit(value) } else { Filter::Skip }
                }
                fn sift<T>(lex: Lexed, value: T) -> FilterResult<T, ParseIntError> {
                    match number(lex) {
                        Ok(0) => FilterResult::Skip,
                        Ok(_) => FilterResult::Emit(value),
                        Err(error) => FilterResult::Error(error),
                    }
                }
                #[derive($derive, Debug)]
                #[$krate(error = Fault)]
                #[$krate(skip(" ", |_| ()))]
                #[$krate(skip("q[0-9]*", |lex| number(lex).map(|_| Skip)))]
                #[$krate(skip("r[0-9]*", callback = |lex| number(lex).map(drop)))]
                enum Token {
                    #[regex("a[0-9]*", |_| 7)]
                    #[regex("b[0-9]*", |lex| number(lex).ok())]
                    #[regex("c[0-9]*", number)]
                    #[regex("d[0-9]*", |lex| filter(lex, 1))]
                    #[regex("e[0-9]*", priority = 5, callback = |lex| sift(lex, 2))]
                    Field(u8),
                    #[regex("f[0-9]*", |_| {})]
                    #[regex("g[0-9]*", |lex| number(lex).is_ok())]
                    #[regex("h[0-9]*", |lex| number(lex).ok().map(drop))]
                    #[regex("i[0-9]*", |lex| number(lex).map(drop))]
                    #[regex("j[0-9]*", |lex| filter(lex, ()))]
                    #[regex("k[0-9]*", |_| Skip)]
                    #[regex("l[0-9]*", |lex| number(lex).map(|_| Skip))]
                    #[regex("m[0-9]*", |_| Token::Field(3))]
                    #[regex("n[0-9]*", |lex| number(lex).map(Token::Field))]
                    #[regex("o[0-9]*", |lex| filter(lex, Token::Field(4)))]
                    #[regex("p[0-9]*", |lex| sift(lex, Token::Field(5)))]
                    Unit,
                }
                describe(Token::lexer(text(input)))
            }

            pub fn extras_and_errors(input: &[u8]) -> Vec<String> {
                #[derive($derive, Debug)]
                #[$krate(extras = (usize, &'s str))]
                #[$krate(error(Fault, |lex| Fault::At(lex.span().start + lex.extras.0)))]
                #[$krate(skip("\n", |lex| lex.extras.0 += 1))]
                enum Token {
                    #[regex("a+", |lex| lex.extras.1 = lex.slice())]
                    Word,
                    #[regex("[0-9]+", |lex| lex.slice().parse())]
                    Number(u8),
                    #[token("!", |_| false)]
                    #[token("#", |_| None)]
                    Refused,
                }
                describe(Token::lexer_with_extras(text(input), (10, "none")))
            }

            pub fn bumps(input: &[u8]) -> Vec<String> {
                fn up_to(lex: &mut Lexer<Token>, end: &str) -> bool {
                    let found = lex.remainder().find(end);
                    lex.bump(found.map_or(0, |at| at + end.len()));
                    found.is_some()
                }
                fn counted(lex: &mut Lexer<Token>) -> bool {
                    let taken: Vec<_> = lex.remainder().chars().take(3).collect();
                    taken.iter().for_each(|c| lex.bump(c.len_utf8()));
                    taken.contains(&'a')
                }
                #[derive($derive, Debug)]
                #[$krate(skip " +")]
                #[$krate(skip(r"/\*", |lex| { up_to(lex, "*/"); }))]
                enum Token {
                    #[token("\"", |lex| up_to(lex, "\""))]
                    #[regex("r#*\"", |lex| up_to(lex, &lex.slice()[1..].chars().rev().collect::<String>()))]
                    Text,
                    #[token("<3", counted)]
                    Counted,
                    #[regex(r"\w+")]
                    Word,
                }
                describe(Token::lexer(text(input)))
            }

            pub fn morphs(input: &[u8]) -> Vec<String> {
                #[derive($derive, Clone, Debug, PartialEq)]
                #[$krate(extras = u32, skip " +")]
                enum Code {
                    #[token("\"")]
                    #[token("}")]
                    Leave,
                    #[regex(r"\w+", |lex| lex.extras += 1)]
                    Word,
                    #[token("\\", |lex| {
                        let mut inner = lex.clone().morph::<Text>();
                        let is_plain = inner.next() == Some(Ok(Text::Plain));
                        *lex = inner.morph();
                        is_plain
                    })]
                    Quoted,
                }
                #[derive($derive, Debug, PartialEq)]
                #[$krate(extras = u32)]
                enum Text {
                    #[token("\"")]
                    #[token("${")]
                    Leave,
                    #[regex(r#"[^"\\$]+"#)]
                    Plain,
                    #[token("\\n", |lex| lex.extras += 100)]
                    Escape,
                }
                let (mut code, mut seen) = (Code::lexer(text(input)), Vec::new());
                while let Some(item) = code.next() {
                    seen.push(format!("{item:?} {:?} {}", code.span(), code.extras));
                    if item == Ok(Code::Leave) {
                        let mut text = code.morph::<Text>();
                        seen.push(format!("{:?}", text.span()));
                        while let Some(item) = text.next().filter(|item| *item != Ok(Text::Leave)) {
                            seen.push(format!("{item:?} {:?}", text.span()));
                        }
                        code = text.morph_map_extras(|count| count + 1);
                    }
                }
                seen
            }

            pub fn clones(input: &[u8]) -> Vec<String> {
                #[derive($derive, Clone, Debug, PartialEq)]
                #[$krate(skip r" +|/\*([^*]|\*+[^*/])*\*+/")]
                enum Token {
                    #[regex("[a-z][a-z0-9]*")]
                    Name,
                    #[regex("[0-9]+", |lex| lex.slice().len())]
                    Digits(usize),
                    #[regex("[()]")]
                    Bracket,
                }
                let (mut lexer, mut seen) = (Token::lexer(text(input)).spanned(), Vec::new());
                while let Some((item, span)) = lexer.next() {
                    let mut ahead = lexer.clone();
                    let next: Vec<_> = ahead.by_ref().take(span.start % 5).collect();
                    seen.push(format!("{item:?} {span:?} {next:?}"));
                    if item.is_err() {
                        lexer = ahead;
                    }
                }
                seen
            }

            pub fn partial(input: &[u8]) -> Vec<String> {
                #[derive($derive, Debug)]
                #[$krate(skip " +")]
                enum Token {
                    #[token("abc")]
                    #[token(";")]
                    Closed,
                    #[regex(r"[0-9]+(\.[0-9]+)?")]
                    Number,
                    #[token("..")]
                    Range,
                    #[regex("\"[^\"]*\"")]
                    Text,
                }
                describe(Lexer::<Token>::new_partial(text(input)))
            }

            pub fn bytes(input: &[u8]) -> Vec<String> {
                #[derive($derive, Debug)]
                #[$krate(utf8 = false)]
                #[$krate(skip b"\0+")]
                enum Token<'a> {
                    #[token(b"\xFF\xFE")]
                    Mark,
                    #[regex(b"\x80[\x80-\xFF]*")]
                    High(&'a [u8]),
                    #[token(b"a\xFF", ignore(case))]
                    Mixed,
                    #[regex(r"[aé]+")]
                    Word,
                    #[regex(" .")]
                    Character,
                }
                describe(Token::lexer(input))
            }

            pub fn type_parameters(input: &[u8]) -> Vec<String> {
                #[derive($derive, Debug)]
                #[$krate(lifetime = 'a, type S = &'a str, type N = u8, extras = Option<&'b str>)]
                enum Token<'a, 'b, S, N: Copy> {
                    #[regex("a+")]
                    Word(S),
                    #[regex("'a*")]
                    Label(&'a str),
                    #[regex("[0-9]+", |lex| lex.slice().parse().ok())]
                    Number(N),
                    #[token("?", |lex| lex.extras)]
                    Given(&'b str),
                }
                describe(Token::lexer_with_extras(text(input), Some("given")))
            }
        }
    };
}

enums!(on_lexlane, lexlane, Lex);
enums!(on_logos, logos, Logos);
