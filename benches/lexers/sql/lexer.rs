// PostgreSQL's SQL for a query engine: a token for each key word, and values that borrow if they can.

use std::borrow::Cow;

#[derive(Clone, Copy)]
enum Keyword {
    @word-kinds
}

enum Token<'s> {
    Keyword(Keyword),
    Name(&'s str),
    QuotedName(Cow<'s, str>),
    Text(Cow<'s, str>),
    Integer(u64),
    Decimal(f64),
    Parameter(u32),
    Operator(&'s str),
    Open,
    Close,
    OpenBracket,
    CloseBracket,
    Comma,
    Semicolon,
    Dot,
    Colon,
    Cast,
    /// A line for `psql`, which is not SQL.
    Backslash,
}

/// The text between two quotes, in which a doubled quote stands for one.
fn unquote<'s>(text: &'s str, doubled: &str) -> Cow<'s, str> {
    let inner = &text[1..text.len() - 1];
    if inner.contains(doubled) { inner.replace(doubled, &doubled[1..]).into() } else { inner.into() }
}

fn unescape(text: &str) -> Cow<'_, str> {
    let (mut value, mut rest) = (String::new(), text[2..text.len() - 1].chars());
    while let Some(next) = rest.next() {
        value.extend(match next {
            '\'' => rest.next(),
            '\\' => rest.next().map(|escaped| match escaped {
                'b' => '\x08',
                'f' => '\x0C',
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                other => other,
            }),
            other => Some(other),
        });
    }
    value.into()
}

lexlane::lexer! {
    struct Scanner { tag_len: usize = 0 }
    type Token<'s> = Token<'s>;
    exclusive Comment, Dollar;

    let tag = r"\$([\p{XID_Start}_]\p{XID_Continue}*)?\$";
    let exponent = r"[eE][-+]?[0-9]+";

    r"\s+" | r"--.*" => (),
    <Initial, Comment> "/*" => lex.begin(Comment),
    <Comment> "*/" => lex.end(),
    <Comment> r"[^*/]+" | _ => (),

    @word-rules
    r"[\p{XID_Start}_][\p{XID_Continue}$]*" => Token::Name(lex.text()),
    r#""([^"]|"")*""# => Token::QuotedName(unquote(lex.text(), "\"\"")),
    r"'([^']|'')*'" => Token::Text(unquote(lex.text(), "''")),
    r"[eE]'([^\\']|''|\\(?s:.))*'" => Token::Text(unescape(lex.text())),
    r"[0-9]+" => Token::Integer(lex.text().parse()?),
    r"([0-9]+\.[0-9]*|\.[0-9]+){exponent}?|[0-9]+{exponent}" => Token::Decimal(lex.text().parse()?),
    r"\$[0-9]+" => Token::Parameter(lex.text()[1..].parse()?),

    tag => { self.tag_len = lex.text().len(); lex.more(); lex.begin(Dollar) }
    <Dollar> {
        tag if lex.text().ends_with(&lex.text()[..self.tag_len]) => {
            lex.end();
            let text = lex.text();
            Token::Text(text[self.tag_len..text.len() - self.tag_len].into())
        }
        r"[^$]+" | _ => lex.more(),
    }

    '(' => Token::Open,
    ')' => Token::Close,
    '[' => Token::OpenBracket,
    ']' => Token::CloseBracket,
    ',' => Token::Comma,
    ';' => Token::Semicolon,
    '.' => Token::Dot,
    ':' => Token::Colon,
    "::" => Token::Cast,
    '\\' => Token::Backslash,
    r"[-+*/]|[-+*<>=~!@#%^\&|`?]*[<>=~!@#%^\&|`?]" => Token::Operator(lex.text()),
}

/// Lists the tokens that have a value. sqlparser has other key words, and cuts operators otherwise.
pub fn list(text: &str) -> Vec<String> {
    let describe = |(token, span): (Result<Token, _>, std::ops::Range<usize>)| match token.unwrap() {
        Token::Keyword(_) | Token::Name(_) => Some(format!("word {}", &text[span])),
        Token::QuotedName(name) => Some(format!("word {name}")),
        Token::Text(value) => Some(format!("text {value}")),
        Token::Integer(value) => Some(format!("number {value}")),
        Token::Decimal(value) => Some(format!("number {value}")),
        Token::Parameter(number) => Some(format!("parameter ${number}")),
        _ => None,
    };
    Scanner::new().tokens(text).spanned().filter_map(describe).collect()
}
