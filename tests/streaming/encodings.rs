//! Decoding: whole, in chunks and from a reader.

use std::io::{self, Read};

use lexlane::{Encoding, ErrorKind, Malformed};

use crate::chunks::Words;
use crate::random::{Fitful, Random};

/// The bytes are what GNU iconv makes of the text.
const PAGES: &[(&str, &[u8], &str)] = &[
    ("US-ASCII", b"\x61\x7E", "a~"),
    ("latin1", b"\xE9\x80\xFF", "é\u{80}ÿ"),
    ("ISO-8859-2", b"\xBF\xE8", "żč"),
    ("ISO-8859-3", b"\xF8\xB1", "ĝħ"),
    ("ISO-8859-4", b"\xF3\xFE", "ķū"),
    ("ISO-8859-5", b"\xD6\xCF", "жЯ"),
    ("ISO-8859-6", b"\xD4\xE5", "\u{634}\u{645}"),
    ("ISO-8859-7", b"\xEB\xD9", "λΩ"),
    ("ISO-8859-8", b"\xF9\xEC", "\u{5E9}\u{5DC}"),
    ("ISO-8859-9", b"\xF0\x80\xDD", "ğ\u{80}İ"),
    ("ISO-8859-10", b"\xBF\xFE", "ŋþ"),
    ("ISO-8859-11", b"\xE4\xB7\x80", "ไท\u{80}"),
    ("ISO-8859-13", b"\xF8\xFE", "ųž"),
    ("ISO-8859-14", b"\xF0\xA2", "ŵḃ"),
    ("ISO-8859-15", b"\xA4\xBD", "€œ"),
    ("ISO-8859-16", b"\xBA\xFE", "șț"),
    ("cp874", b"\xE4\xB7\x80", "ไท€"),
    ("cp1250", b"\xBF\x9A", "żš"),
    ("cp1251", b"\xE6\xDF", "жЯ"),
    ("cp1252", b"\xE9\x80", "é€"),
    ("cp1253", b"\xEB\xA2", "λΆ"),
    ("cp1254", b"\xF0\x80", "ğ€"),
    ("cp1255", b"\xF9\xEC\xA4", "\u{5E9}\u{5DC}₪"),
    ("cp1256", b"\xD4\x81", "\u{634}\u{67E}"),
    ("cp1257", b"\xF8\xFE", "ųž"),
    ("cp1258", b"\xF5\xF0", "ơđ"),
    ("KOI8-R", b"\xD6\xF1", "жЯ"),
    ("KOI8-U", b"\xA7\xAE", "ї╝"),
    ("macintosh", b"\x8E\xA0", "é†"),
    ("cp437", b"\x82\xCE\xE3", "é╬π"),
    ("cp850", b"\x9B\xD5", "øı"),
    ("cp858", b"\x9B\xD5", "ø€"),
    ("cp866", b"\xA6\x9F", "жЯ"),
    ("IBM037", b"\xC1\xBA\xB0\x9F", "A[^¤"),
    ("IBM500", b"\xC1\x4A\x5F\x9F", "A[^¤"),
    ("IBM1047", b"\xC1\xAD\x5F\x9F", "A[^¤"),
    ("IBM1140", b"\xC1\xBA\xB0\x9F", "A[^€"),
    ("IBM1148", b"\xC1\x4A\x5F\x9F", "A[^€"),
];

const UNICODE: [&str; 5] = ["UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"];

fn named(name: &str) -> Encoding {
    Encoding::named(name).unwrap()
}

fn encode(name: &str, text: &str) -> Vec<u8> {
    match name {
        "UTF-16LE" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "UTF-16BE" => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        "UTF-32LE" => text.chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
        "UTF-32BE" => text.chars().map(u32::from).flat_map(u32::to_be_bytes).collect(),
        _ => text.into(),
    }
}

fn flaw(flaw: &Malformed) -> String {
    format!("<{}>", flaw.offset)
}

/// The text, with the offset of each error in its place.
fn pieces(items: impl Iterator<Item = Result<String, Malformed>>) -> String {
    items.map(|item| item.unwrap_or_else(|error| flaw(&error))).collect()
}

/// The same for all of `bytes`, which must not depend on how they are cut.
fn decoded(encoding: Encoding, bytes: &[u8], random: &mut Random) -> String {
    let whole = pieces(encoding.decoder().push(bytes).finish());
    let (mut decoder, mut pushed) = (encoding.decoder(), String::new());
    for chunk in bytes.chunks(1 + random.size(9)) {
        pushed += &pieces(decoder.push(chunk).take(random.size(3)));
        decoder = decoder.clone();
    }
    assert_eq!(pushed + &pieces(decoder.finish()), whole, "{encoding:?} {bytes:X?}");

    let mut reader = encoding.reader(Fitful { rest: bytes, most: 9, random: random.clone() });
    let (mut read, mut buffer) = (Vec::new(), [0; 5]);
    loop {
        match reader.read(&mut buffer) {
            Ok(0) => break,
            Ok(len) => read.extend(&buffer[..len]),
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                read.extend(flaw(&error.downcast().unwrap()).bytes());
            }
            Err(_) => {}
        }
    }
    assert_eq!(read, whole.as_bytes(), "{encoding:?} {bytes:X?}");
    whole
}

#[test]
fn each_page_has_its_own_letters() {
    for &(name, bytes, text) in PAGES {
        assert_eq!(named(name).decode(bytes).as_deref(), Ok(text), "{name}");
    }
    for encoding in Encoding::all().filter(|encoding| !encoding.name().starts_with("UTF")) {
        assert!(PAGES.iter().any(|page| named(page.0) == encoding), "{encoding:?}");
    }
}

#[test]
fn names_are_loose_about_case_and_punctuation_only() {
    assert_eq!("utf_16le".parse(), Ok(Encoding::UTF_16LE));
    assert_eq!(named("Mac Roman").name(), "macintosh");
    assert!(Encoding::named("").is_err());
    let error = Encoding::named("utf-9\x1B").unwrap_err().to_string();
    assert!(error.starts_with(r#"unknown encoding "utf-9\u{1b}"; the encodings are UTF-8, "#));
}

#[test]
fn unicode_is_named_by_the_user_or_by_its_mark() {
    let (random, text) = (&mut Random(1), "aé\u{FFFD}\u{FEFF}名🦀\n".repeat(400));
    for name in UNICODE {
        let marked = encode(name, &format!("\u{FEFF}{text}"));
        assert_eq!(decoded(named(name), &encode(name, &text), random), text);
        assert_eq!(decoded(named(name), &marked, random), text);
        assert_eq!(decoded(named("latin1").unless_marked(), &marked, random), text);
    }
    assert_eq!(named("latin1").unless_marked().decode(b"\xFF").unwrap(), "ÿ");
    assert_eq!(named("latin1").decode(b"\xFF\xFE").unwrap(), "ÿþ");
    assert_eq!(named("utf-16").decode(b"\xFF\xFEa\0").unwrap(), "a");
    assert_eq!(named("utf-16").decode(b"\0a").unwrap(), "a");
    assert_eq!(Encoding::UTF_16LE.decode(b"\xFF\xFE\0\0").unwrap(), "\0");
    assert_eq!(decoded(named("utf-16"), b"\xFF\xFE\0\0a\0b\0", random), "\0ab");
    assert_eq!(decoded(named("utf-32"), b"\xFF\xFE\0\0a\0\0\0", random), "a");
}

#[test]
fn the_mark_of_another_encoding_is_an_error_that_names_it() {
    for (given, marked) in [("UTF-8", "UTF-32LE"), ("UTF-16LE", "UTF-16BE"), ("UTF-16BE", "UTF-8")]
    {
        let error = named(given).decode(&encode(marked, "\u{FEFF}abc")).unwrap_err();
        assert_eq!((error.encoding, error.offset, error.marked_as), (given, 0, Some(marked)));
    }
}

#[test]
fn malformed_input_is_an_error_with_its_undecoded_offset() {
    let cases: [(&str, &[u8], &str); 9] = [
        ("UTF-8", b"a\xC3b\xE2\x82", "a<1>b<3>"),
        ("UTF-16LE", b"\xFF\xFEa\0\0\xDCb\0c", "a<4>b<8>"),
        ("UTF-16LE", b"\0\xD8a\0\0\xD8", "<0>a<4>"),
        ("UTF-16BE", b"\xD8\x3E\xD8\x3E\xDD\x80\xD8\0\xDC", "<0>🦀<6>"),
        ("UTF-32LE", b"a\0\0\0\0\xD8\0\0\0\0\x11\0b\0\0\0c\0", "a<4><8>b<16>"),
        ("UTF-32BE", b"\0\0", "<0>"),
        ("ascii", b"a\x80b", "a<1>b"),
        ("ISO-8859-3", b"\xE9\xA5b", "é<1>b"),
        ("cp1253", b"\xAA", "<0>"),
    ];
    for (name, bytes, text) in cases {
        assert_eq!(decoded(named(name), bytes, &mut Random(2)), text, "{name}");
    }
}

#[test]
fn any_bytes_decode_alike_however_they_are_cut_and_never_to_a_replacement() {
    let mut random = Random(3);
    let words = [0, 0, 0, 1, b'a', 0xD8, 0xDC, 0xFF, 0xFE, 0xEF, 0xBB, 0xBF].map(|byte| [byte]);
    let words = words.each_ref().map(|word| &word[..]);
    for encoding in Encoding::all() {
        for len in 0..if encoding.name().starts_with("UTF") { 300 } else { 3 } {
            let bytes = random.text(&words, len % 20);
            assert!(!decoded(encoding, &bytes, &mut random).contains('\u{FFFD}'));
        }
    }
}

#[test]
fn a_lexer_places_malformed_input_and_goes_on() {
    let bytes = [&encode("UTF-16LE", "\u{FEFF}é\n a ")[..], b"\0\xDC \0b\0"].concat();
    let mut run = Words::new().read(Encoding::UTF_8.unless_marked().reader(&bytes[..]));
    assert_eq!(crate::chunks::shown(run.by_ref().take(3)), "é \n a");
    let error = run.next().unwrap().unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Malformed(_)));
    assert_eq!(error.to_string(), "2:4: invalid UTF-16LE at byte 12");
    assert_eq!(crate::chunks::shown(run), "b");
}
