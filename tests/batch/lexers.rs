//! The lexers under test, their input, and what `next` makes of it.

use lexlane::{Batch, Lex, Lexer, Span};

use crate::random::Random;

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'s> {
    Word(&'s str),
    Text(&'s str),
    Int(u8),
    At(usize, usize),
    Mark(char),
}

lexlane::lexer! {
    /// Uses all that an action without state can.
    pub struct Stateless;
    type Token<'s> = Token<'s>;

    r"\Aab" => Token::Mark('A'),
    r"^#" => Token::Mark('^'),
    r"\bé" => Token::Mark('b'),
    r"[a-z]+" / r" *\(" => Token::Mark('f'),
    r"[a-zé]+" => Token::Word(lex.text()),
    r#""([^"\\]|\\.)*""# => Token::Text(lex.text()),
    r"/\*(?s:.)*?\*/" => (),
    r"[0-9]+" => Token::Int(lex.text().parse()?),
    '@' => Token::At(lex.line(), lex.column()),
    '%' => { lex.input(3); Token::Text(lex.text()) }
    "<<<" => { lex.less(1); Token::Mark('<') }
    "<>" => { lex.emit(Token::Mark('1')); lex.emit(Token::Mark('2')); Token::Mark('3') }
    "=>" => { lex.emit(Token::Mark('=')); lex.unput(1); }
    "!!" | "!!!" => { lex.emit(Token::Text(lex.text())); reject!() }
    '~' => None,
    r"[!#(*/<>]" => Token::Mark('.'),
    r"\s+" => (),
    eof => Token::Mark('$'),
}

lexlane::lexer! {
    pub struct Stateful { count: usize = 0 }
    type Token = (char, usize);
    exclusive Quoted;

    indent => ('>', 0),
    dedent => ('<', 0),
    r"[a-z]+" => ('w', lex.line()),
    r"[0-9]+" => { self.count += 1; ('n', self.count) }
    '"' => lex.begin(Quoted),
    <Quoted> r#"[^"]+"# => ('t', 0),
    <Quoted> '"' => lex.end(),
    '%' => lex.more(),
    '@' => lex.push_text("ab 1"),
    r"[!#(*/<>]" => ('.', 0),
    r"\s+" => (),
}

fn raw<'s>(lex: &mut Lexer<'s, Kind<'s>>) -> Option<&'s str> {
    lex.bump(lex.remainder().find('%')? + 1);
    Some(lex.slice())
}

#[derive(Lex, Clone, Debug, PartialEq)]
#[lexlane(skip r"\s+", skip r"/\*(?s:.)*?\*/")]
#[lexlane(error((usize, usize), |lex| (lex.line(), lex.column())))]
pub enum Kind<'s> {
    #[regex("[a-zé]+")]
    Word(&'s str),
    #[regex(r#""([^"\\]|\\.)*""#)]
    Text,
    #[regex("[0-9]+", |lex| lex.slice().parse().ok())]
    Int(u8),
    #[token("%", raw)]
    Raw(&'s str),
    #[regex("(?m)^#", priority = 9)]
    Heading,
    #[regex("[!#(*/<>]")]
    Mark,
    #[lexlane(eof)]
    End,
}

/// About `len` bytes, which sometimes start with a byte-order mark or have no line end.
pub fn text(random: &mut Random, len: usize) -> String {
    let rare = "\n|\r\n|\n  |\n#|#|é|(|\"|\"a b\"|\\|/*|*/|7|300|@|%|<<<|<>|=>|!!!|~|?|語";
    let rare = rare.split('|').skip(if random.one_in(4) { 4 } else { 0 });
    let usual = ["ab", " ", "*"].repeat(random.pick(&[1, 10, 200]));
    let words: Vec<&[u8]> = rare.chain(usual).map(str::as_bytes).collect();
    let mark = if random.one_in(8) { "\u{FEFF}" } else { "" };
    mark.to_owned() + str::from_utf8(&random.text(&words, len)).unwrap()
}

pub type Items<T, E> = Vec<(Result<T, E>, Span)>;

/// The items of `batch`, which must be the same by its arrays and by `drain`.
pub fn items<T, E>(batch: &mut Batch<T, E>) -> Items<T, E>
where
    T: Clone + PartialEq + std::fmt::Debug,
    E: Clone + PartialEq + std::fmt::Debug,
{
    assert_eq!(batch.tokens().len(), batch.spans().len());
    let tokens = batch.tokens().iter().cloned().map(Ok);
    let mut items: Items<T, E> = tokens.zip(batch.spans().iter().cloned()).collect();
    for failure in batch.errors().iter().rev() {
        items.insert(failure.index, (Err(failure.error.clone()), failure.span.clone()));
    }
    assert_eq!(batch.len(), items.len());
    assert_eq!(batch.clone().drain().collect::<Vec<_>>(), items);
    items
}
