//! Puts a piece of the input into a message.

use alloc::string::String;

/// The most characters to show.
const SHOWN: usize = 40;

/// `bytes` in backticks, shortened, and with all escaped that a terminal would not print as it is.
pub(crate) fn quote(bytes: &[u8]) -> String {
    let mut units = bytes[..bytes.len().min(4 * SHOWN + 1)]
        .utf8_chunks()
        .flat_map(|chunk| chunk.valid().chars().map(Ok).chain(chunk.invalid().iter().map(Err)));
    let mut quoted = String::from("`");
    for unit in units.by_ref().take(SHOWN) {
        match unit {
            Ok(c) if is_printable(c) => quoted.push(c),
            Ok(c) => quoted.extend(c.escape_debug()),
            Err(byte) => quoted.extend(byte.escape_ascii().map(char::from)),
        }
    }
    quoted + if units.next().is_some() { "...`" } else { "`" }
}

fn is_printable(c: char) -> bool {
    // `escape_debug` knows, but it also escapes a combining mark that does not follow a character.
    let mut pair = [b' '; 5];
    let len = 1 + c.encode_utf8(&mut pair[1..]).len();
    matches!(c, '"' | '\'' | '\\')
        || str::from_utf8(&pair[..len]).is_ok_and(|pair| pair.escape_debug().count() == 2)
}
