use std::borrow::Cow;

fn wrapping_number(digits: &str, radix: u32) -> i64 {
    let digits = digits.chars().filter_map(|digit| digit.to_digit(radix));
    digits.fold(0, |sum: i64, digit| sum.wrapping_mul(radix.into()).wrapping_add(digit.into()))
}

fn decimal(text: &str) -> i64 {
    wrapping_number(text, 10)
}

fn hexadecimal(text: &str) -> i64 {
    wrapping_number(&text[2..], 16)
}

/// A line break right after the opener is not part of the value.
fn long_text(text: &str, level: usize) -> Cow<'_, [u8]> {
    let inner = &text[level + 2..text.len() - level - 2];
    inner.strip_prefix('\n').unwrap_or(inner).as_bytes().into()
}

/// Appends the value of the escape whose backslash came before `text`, and gives what follows it.
fn escape<'s>(text: &'s str, value: &mut Vec<u8>) -> Option<&'s str> {
    let (byte, len) = match *text.as_bytes().first()? {
        b'z' => return Some(text[1..].trim_start()),
        b'u' => {
            let (code, rest) = text.strip_prefix("u{")?.split_once('}')?;
            let character = char::from_u32(u32::from_str_radix(code, 16).ok()?)?;
            value.extend(character.encode_utf8(&mut [0; 4]).bytes());
            return Some(rest);
        }
        b'x' => (u8::from_str_radix(text.get(1..3)?, 16).ok()?, 3),
        b'0'..=b'9' => {
            let len = text.bytes().take(3).take_while(u8::is_ascii_digit).count();
            (text[..len].parse().ok()?, len)
        }
        letter => {
            let index = b"abfnrtv\\\"'\n".iter().position(|&known| known == letter)?;
            (b"\x07\x08\x0C\n\r\t\x0B\\\"'\n"[index], 1)
        }
    };
    value.push(byte);
    Some(&text[len..])
}

fn unescape(text: &str) -> Option<Cow<'_, [u8]>> {
    let (mut value, mut rest) = (Vec::new(), &text[1..text.len() - 1]);
    while let Some((plain, after)) = rest.split_once('\\') {
        value.extend(plain.bytes());
        rest = escape(after, &mut value)?;
    }
    let rest = rest.as_bytes();
    Some(if value.is_empty() { rest.into() } else { [&value, rest].concat().into() })
}

pub fn run(piece: &mut Piece) -> Tally {
    let mut tally = Tally::default();
    let mut tokens = tokens!(piece.text);
    while let Some(token) = tokens.next() {
        let Ok(token) = token else { panic!("no token at {:?}", tokens.span()) };
        tally.token(variant_index(&token), tokens.span());
        match token {
            Kind::Name(name) => tally.text(name),
            Kind::Integer(value) => tally.value(value as u64),
            Kind::Float(value) => tally.value(value.to_bits()),
            Kind::Text(value) => tally.text(value),
            _ => {}
        }
    }
    tally
}
