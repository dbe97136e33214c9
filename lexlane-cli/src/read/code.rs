//! Finds where a stretch of C ends. This follows flex and not C, so `//` starts no comment.

use super::Result;
use super::input::Input;
use crate::Message;
use crate::syntax::Code;

/// Takes the first `len` bytes as code. Without a length, the `opener` on this line is not closed.
fn take(input: &mut Input, len: Option<usize>, opener: &str) -> Result<Code> {
    let line = input.line();
    let len = len.ok_or_else(|| Message::new(line, format!("this {opener} is never closed")))?;
    Ok(Code::new(line, input.take(len)))
}

/// The length of the comment that `text` starts with.
fn comment_len(text: &[u8]) -> Option<usize> {
    text[2..].windows(2).position(|pair| pair == b"*/").map(|len| len + 4)
}

/// Takes the `/* .. */` that is next.
pub fn comment(input: &mut Input) -> Result<Code> {
    take(input, comment_len(input.rest()), "comment")
}

/// Takes a `%{` line, and the lines up to one that starts with `%}`.
pub fn block(input: &mut Input) -> Result<Code> {
    input.eat("%{");
    let len = input.rest().windows(3).position(|three| three == b"\n%}");
    let code = take(input, len.map(|len| len + 1), "`%{`")?;
    input.take_line();
    Ok(code)
}

/// Takes the code after `%top{`, and the brace that closes it.
pub fn top_block(input: &mut Input) -> Result<Code> {
    let mut depth = 1;
    let len = input.rest().iter().position(|&byte| {
        depth += isize::from(byte == b'{') - isize::from(byte == b'}');
        depth == 0
    });
    let code = take(input, len, "`%top{`")?;
    input.take(1);
    Ok(code)
}

/// Takes a `%{ .. %}` among the rules, whose end can be anywhere outside a comment.
pub fn percent_action(input: &mut Input) -> Result<Code> {
    let find_end = |text: &[u8]| {
        let mut at = 0;
        loop {
            at += match &text[at..] {
                [] => return None,
                [b'%', b'}', ..] => return Some(at),
                comment @ [b'/', b'*', ..] => comment_len(comment)?,
                _ => 1,
            };
        }
    };
    input.eat("%{");
    let code = take(input, find_end(input.rest()), "`%{`")?;
    input.take_line();
    Ok(code)
}

/// Takes code up to the first end of a line that is outside braces and comments.
pub fn action(input: &mut Input) -> Result<Code> {
    let find_end = |text: &[u8]| {
        let (mut at, mut depth) = (0, 0);
        loop {
            at += match &text[at..] {
                [] => return None,
                [b'\n', ..] if depth <= 0 => return Some(at + 1),
                comment @ [b'/', b'*', ..] => comment_len(comment)?,
                quoted @ [b'"' | b'\'', ..] => quoted_len(quoted),
                &[byte, ..] => {
                    depth += isize::from(byte == b'{') - isize::from(byte == b'}');
                    1
                }
            };
        }
    };
    take(input, find_end(input.rest()), "action has a `{` or a `/*` that")
}

/// The length of the string or character that `text` starts with. It ends with its line at the latest.
fn quoted_len(text: &[u8]) -> usize {
    let mut at = 1;
    loop {
        at += match text[at..] {
            [] | [b'\n', ..] => return at,
            [quote, ..] if quote == text[0] => return at + 1,
            [b'\\', _, ..] => 2,
            _ => 1,
        };
    }
}
