//! Escapes and bracketed classes.

use regex_syntax::hir::ClassBytes;

use super::Result;
use super::input::Input;
use crate::c;
use crate::regex::{class, complement, in_both_cases};
use crate::syntax::Options;

/// A class as flex holds it.
pub struct Class {
    listed: ClassBytes,
    is_negated: bool,
}

impl Class {
    pub fn members(self) -> ClassBytes {
        if self.is_negated { complement(self.listed) } else { self.listed }
    }

    /// `self{-}other`.
    pub fn difference(self, other: Self) -> Self {
        let mut listed = self.members();
        listed.difference(&other.members());
        Self { listed, is_negated: false }
    }

    /// `self{+}other`. flex joins the two lists, and overlooks a `^` before either.
    pub fn union(mut self, other: &Self) -> Self {
        self.listed.union(&other.listed);
        Self { listed: self.listed, is_negated: false }
    }
}

/// Takes one byte or one escape. If the line ends here, the error says what is `wanted`.
pub fn byte(input: &mut Input, options: Options, wanted: &str) -> Result<u8> {
    let number = |digits: &[u8], most: usize, radix: u32| {
        let digits = digits.iter().take(most).map_while(|&digit| char::from(digit).to_digit(radix));
        // `\777` wraps around.
        digits
            .fold((0, 0_u8), |(len, sum), digit| (len + 1, (u32::from(sum) * radix + digit) as u8))
    };
    let (len, byte) = match input.rest() {
        [] | [b'\n', ..] => return Err(input.expected(wanted)),
        escape @ [b'\\', b'0'..=b'7', ..] => {
            let (len, value) = number(&escape[1..], 3, 8);
            (1 + len, value)
        }
        [b'\\', letter @ (b'x' | b'X'), digits @ ..] => {
            let (len, value) = number(digits, 2, 16);
            // flex takes the digits after `\X` too, but then drops them.
            (2 + len, if *letter == b'x' { value } else { b'X' })
        }
        &[b'\\', letter, ..] if letter != b'\n' => (2, c::escaped(letter)),
        &[byte, ..] => (1, byte),
    };
    if options.is_seven_bit && !byte.is_ascii() {
        return Err(input.error("this pattern has a byte above 127, but the scanner is `7bit`"));
    }
    input.take(len);
    Ok(byte)
}

/// Reads a class from its `[` to its `]`.
pub fn read(input: &mut Input, options: Options) -> Result<Class> {
    input.take(1);
    let is_negated = input.eat("^");
    let mut listed = member(input, options)?;
    while !input.eat("]") {
        if sees_range(input) {
            return Err(input.error("this `-` is in no range; write `\\-` for the character"));
        }
        listed.union(&member(input, options)?);
    }
    Ok(Class { listed, is_negated })
}

fn sees_range(input: &Input) -> bool {
    matches!(input.rest(), [b'-', next, ..] if !matches!(next, b']' | b'\n'))
}

/// Reads a byte, a range or a POSIX class.
fn member(input: &mut Input, options: Options) -> Result<ClassBytes> {
    if let Some(name) = posix_name_in(input.rest()) {
        let members = posix_class(&name, options.ignore_case);
        input.take(name.len() + 4);
        return members.ok_or_else(|| input.error(format!("there is no class `[:{name}:]`")));
    }
    let next = |input: &mut Input| byte(input, options, "a closing `]`");
    let first = next(input)?;
    let mut last = first;
    if sees_range(input) {
        input.take(1);
        if sees_range(input) || posix_name_in(input.rest()).is_some() {
            return Err(input.expected("the end of a range"));
        }
        last = next(input)?;
    }
    if first > last {
        let [first, last] = [first, last].map(u8::escape_ascii);
        return Err(input.error(format!("the range `{first}-{last}` ends before it starts")));
    }
    // flex changes the case of a range's two ends, so `[0-Z]` gains no letters.
    let [other_first, other_last] = [first, last].map(|end| end ^ 0x20);
    let is_cased = options.ignore_case && first.is_ascii_alphabetic() && last.is_ascii_alphabetic();
    let other = (is_cased && other_first <= other_last).then_some((other_first, other_last));
    Ok(class([(first, last)].into_iter().chain(other)))
}

/// The `name` or `^name` of the `[:name:]` that `text` starts with.
fn posix_name_in(text: &[u8]) -> Option<String> {
    let text = text.strip_prefix(b"[:")?;
    let sign = usize::from(text.starts_with(b"^"));
    let len = sign + text[sign..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    let is_whole = len > sign && text[len..].starts_with(b":]");
    is_whole.then(|| String::from_utf8_lossy(&text[..len]).to_lowercase())
}

fn posix_class(name: &str, ignore_case: bool) -> Option<ClassBytes> {
    let has: fn(&u8) -> bool = match name.trim_start_matches('^') {
        "alnum" => u8::is_ascii_alphanumeric,
        "alpha" => u8::is_ascii_alphabetic,
        "blank" => |byte| matches!(byte, b' ' | b'\t'),
        "cntrl" => u8::is_ascii_control,
        "digit" => u8::is_ascii_digit,
        "graph" => u8::is_ascii_graphic,
        "lower" => u8::is_ascii_lowercase,
        "print" => |byte| matches!(byte, b' '..=b'~'),
        "punct" => u8::is_ascii_punctuation,
        "space" => |byte| matches!(byte, b' ' | b'\t'..=b'\r'),
        "upper" => u8::is_ascii_uppercase,
        "xdigit" => u8::is_ascii_hexdigit,
        _ => return None,
    };
    let members = class((0..128).filter(has).map(|byte| (byte, byte)));
    Some(match name {
        // flex calls these ambiguous, and adds nothing.
        "^lower" | "^upper" if ignore_case => ClassBytes::empty(),
        _ if name.starts_with('^') => complement(members),
        _ if ignore_case => in_both_cases(members),
        _ => members,
    })
}
