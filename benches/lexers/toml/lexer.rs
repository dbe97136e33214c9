// TOML 1.1, with the value of each string. A bare key, a number or a date is left to the parser, as
// atoms with dots between them, since only it knows which of these it is.

use std::borrow::Cow;

enum Token<'s> {
    Dot,
    Equals,
    Comma,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    Newline,
    Atom(&'s str),
    Text(Cow<'s, str>),
}

/// A line break right after the opening quotes is not part of the value.
fn inside_triple_quotes(text: &str) -> &str {
    let inner = &text[3..text.len() - 3];
    inner.strip_prefix("\r\n").or(inner.strip_prefix('\n')).unwrap_or(inner)
}

fn unescape(mut rest: &str) -> Result<Cow<'_, str>, &'static str> {
    let mut value = String::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        value.push_str(plain);
        let code = |digits: usize| {
            let code = u32::from_str_radix(escape.get(1..=digits)?, 16).ok()?;
            Some((char::from_u32(code)?, digits + 1))
        };
        let decoded = match escape.as_bytes()[0] {
            b' ' | b'\t' | b'\r' | b'\n' => {
                rest = escape.trim_ascii_start();
                continue;
            }
            b'x' => code(2),
            b'u' => code(4),
            b'U' => code(8),
            letter => b"btnfre\"\\"
                .iter()
                .position(|&known| known == letter)
                .map(|index| (char::from(b"\x08\t\n\x0C\r\x1B\"\\"[index]), 1)),
        };
        let (character, len) = decoded.ok_or("invalid escape")?;
        value.push(character);
        rest = &escape[len..];
    }
    Ok(if value.is_empty() { rest.into() } else { (value + rest).into() })
}

lexlane::lexer! {
    struct Scanner;
    type Token<'s> = Token<'s>;

    let basic = r#"[^"\\\x00-\x08\x0A-\x1F\x7F]|\\."#;
    let literal = r"[^'\x00-\x08\x0A-\x1F\x7F]";
    let newline = r"\r?\n";

    r"[ \t]+" | r"#[^\r\n]*" => (),
    newline => Token::Newline,
    '.' => Token::Dot,
    '=' => Token::Equals,
    ',' => Token::Comma,
    '[' => Token::OpenBracket,
    ']' => Token::CloseBracket,
    '{' => Token::OpenBrace,
    '}' => Token::CloseBrace,
    r"[-+:\w]+" => Token::Atom(lex.text()),

    r#""{basic}*""# => Token::Text(unescape(&lex.text()[1..lex.text().len() - 1])?),
    r"'{literal}*'" => Token::Text(lex.text()[1..lex.text().len() - 1].into()),
    r#""""("{0,2}({basic}|\\?{newline}))*"{3,5}"#
        => Token::Text(unescape(inside_triple_quotes(lex.text()))?),
    r"'''('{0,2}({literal}|{newline}))*'{3,5}" => Token::Text(inside_triple_quotes(lex.text()).into()),
}

pub fn run(piece: &mut Piece) -> Tally {
    let mut tally = Tally::default();
    let mut tokens = Scanner::new().tokens(piece.text);
    while let Some(token) = tokens.next() {
        let token = token.expect("the input is valid");
        tally.token(variant_index(&token), tokens.span());
        match token {
            Token::Atom(text) => tally.text(text),
            Token::Text(value) => tally.text(&*value),
            _ => {}
        }
    }
    tally
}
