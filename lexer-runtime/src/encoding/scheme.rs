//! Decodes bytes up to the first that are malformed or unfinished. Nothing here keeps a state, so
//! the result cannot depend on how the input was cut.

use alloc::string::String;

use encoding_rs::DecoderResult;

use super::page::{Page, Table};
use crate::text::Operations;

#[derive(Clone, Copy)]
pub(super) enum Scheme {
    Utf8,
    Utf16(Order),
    Utf32(Order),
    Page(Page),
}

#[derive(Clone, Copy)]
pub(super) enum Order {
    Little,
    Big,
}

/// How many bytes were decoded, and how many after them are malformed. If none are, the rest is
/// empty or the start of a character.
pub(super) type Stop = (usize, Option<usize>);

pub(super) fn utf8(bytes: &[u8], text: &mut String) -> Stop {
    let (valid, malformed) = str::validate(bytes);
    text.push_str(valid);
    (valid.len(), malformed)
}

pub(super) fn utf16(order: Order, bytes: &[u8], text: &mut String) -> Stop {
    let (encoding, high_byte) = match order {
        Order::Little => (encoding_rs::UTF_16LE, 1),
        Order::Big => (encoding_rs::UTF_16BE, 0),
    };
    let units = bytes.as_chunks::<2>().0;
    let awaits_pair = units.last().is_some_and(|unit| unit[high_byte] & 0xFC == 0xD8);
    let bytes = &bytes[..2 * (units.len() - usize::from(awaits_pair))];
    let (mut decoder, mut at) = (encoding.new_decoder_without_bom_handling(), 0);
    let mut block = [0; 2048];
    loop {
        let (result, read, written) =
            decoder.decode_to_utf8_without_replacement(&bytes[at..], &mut block, true);
        utf8(&block[..written], text);
        at += read;
        match result {
            DecoderResult::OutputFull => {}
            DecoderResult::InputEmpty => return (at, None),
            DecoderResult::Malformed(len, after) => {
                return (at - usize::from(len + after), Some(len.into()));
            }
        }
    }
}

pub(super) fn utf32(order: Order, bytes: &[u8], text: &mut String) -> Stop {
    units(bytes, text, |unit| match order {
        Order::Little => char::from_u32(u32::from_le_bytes(unit)),
        Order::Big => char::from_u32(u32::from_be_bytes(unit)),
    })
}

pub(super) fn page(table: &Table, bytes: &[u8], text: &mut String) -> Stop {
    units(bytes, text, |[byte]| table[usize::from(byte)])
}

/// Decodes characters of `N` bytes each.
fn units<const N: usize>(
    bytes: &[u8],
    text: &mut String,
    character: impl Fn([u8; N]) -> Option<char>,
) -> Stop {
    let units = bytes.as_chunks().0;
    for (index, &unit) in units.iter().enumerate() {
        let Some(character) = character(unit) else { return (index * N, Some(N)) };
        text.push(character);
    }
    (units.len() * N, None)
}
