// CSS, with the tokens and the values of CSS Syntax Level 3, less white space and comments.

use std::borrow::Cow;

enum Token<'s> {
    Name(Cow<'s, str>),
    Function(Cow<'s, str>),
    AtKeyword(Cow<'s, str>),
    Hash(Cow<'s, str>),
    Text(Cow<'s, str>),
    Url(Cow<'s, str>),
    Number(f32),
    Percentage(f32),
    Dimension(f32, Cow<'s, str>),
    Delimiter(char),
    /// `~=`, `|=`, `^=`, `$=` or `*=`.
    Match,
    Colon,
    Semicolon,
    Comma,
    Open,
    Close,
}

fn unescape(mut rest: &str) -> Cow<'_, str> {
    let mut value = String::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        value.push_str(plain);
        let digits = escape.bytes().take(6).take_while(u8::is_ascii_hexdigit).count();
        if let Ok(code) = u32::from_str_radix(&escape[..digits], 16) {
            value.push(char::from_u32(code).filter(|&c| c != '\0').unwrap_or('\u{FFFD}'));
            rest = escape[digits..].strip_prefix([' ', '\t', '\n']).unwrap_or(&escape[digits..]);
        } else {
            let mut characters = escape.chars();
            value.extend(characters.next().filter(|&c| c != '\n'));
            rest = characters.as_str();
        }
    }
    if value.is_empty() { rest.into() } else { (value + rest).into() }
}

lexlane::lexer! {
    struct Scanner;
    type Token<'s> = Token<'s>;

    let space = r"[ \t\r\n\x0C]";
    let escape = r"\\([0-9a-fA-F]{1,6}[ \t\n]?|[^0-9a-fA-F\r\n\x0C])";
    let name_char = r"[-a-zA-Z_0-9[:^ascii:]]|{escape}";
    let name = r"(--|-?([a-zA-Z_[:^ascii:]]|{escape})){name_char}*";
    let number = r"[-+]?([0-9]+|[0-9]*\.[0-9]+)([eE][-+]?[0-9]+)?";

    r"{space}+" | r"/\*(?s:.)*?\*/" | "<!--" | "-->" => (),

    r#"(?i:url)\({space}*(?<address>([^"'()\\ \t\r\n\x0C]|{escape})*){space}*\)"#
        => Token::Url(unescape(address)),
    name => Token::Name(unescape(lex.text())),
    r"{name}\(" => Token::Function(unescape(&lex.text()[..lex.text().len() - 1])),
    r"@{name}" => Token::AtKeyword(unescape(&lex.text()[1..])),
    r"#{name_char}+" => Token::Hash(unescape(&lex.text()[1..])),
    r#""([^"\\\n]|\\(?s:.))*""# | r"'([^'\\\n]|\\(?s:.))*'"
        => Token::Text(unescape(&lex.text()[1..lex.text().len() - 1])),

    number => Token::Number(lex.text().parse()?),
    r"{number}%" => Token::Percentage(lex.text().trim_end_matches('%').parse()?),
    r"(?<value>{number})(?<unit>{name})" => Token::Dimension(value.parse()?, unescape(unit)),

    r"[~|^$*]=" => Token::Match,
    ':' => Token::Colon,
    ';' => Token::Semicolon,
    ',' => Token::Comma,
    r"[(\[{]" => Token::Open,
    r"[)\]}]" => Token::Close,
    _ => Token::Delimiter(lex.text().chars().next().unwrap()),
}

/// Leaves out closing brackets, which cssparser takes itself, and percentages' values, which it scales.
pub fn list(text: &str) -> Vec<String> {
    let describe = |(token, span): (Result<Token, _>, std::ops::Range<usize>)| {
        let value = match token.unwrap() {
            Token::Close => return None,
            Token::Name(text) | Token::Function(text) | Token::AtKeyword(text) => text.into(),
            Token::Hash(text) | Token::Text(text) | Token::Url(text) => text.into(),
            Token::Number(value) => value.to_string(),
            Token::Dimension(value, unit) => format!("{value} {unit}"),
            _ => String::new(),
        };
        Some(format!("{span:?} {value}"))
    };
    Scanner::new().tokens(text).spanned().filter_map(describe).collect()
}
