//! The example `events`.

use std::io::Read;

use flate2::Compression;
use flate2::read::GzEncoder;

use crate::program::{as_saved, on_file, on_sample};

const SAMPLE: &str = include_str!("../../examples/events/gate.events");
const LISTING: &str = "\
on arrive:
  guard says: Halt! The toll is 10 gold; that's rule #1.
  if gold >= 10:
    set gold -= 10
    guard says: Pass, \"friend\".
  otherwise:
    wait for 2 s
    hero says: I'll be back...
on leave:
  set wait += 1
";

fn gzip(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    GzEncoder::new(text.as_bytes(), Compression::fast()).read_to_end(&mut bytes).unwrap();
    bytes
}

#[test]
fn loads_files_and_gzip_streams() {
    assert_eq!(on_sample("events"), LISTING);
    for text in as_saved(SAMPLE).into_iter().chain([SAMPLE.replace('\n', "\r")]) {
        assert_eq!(on_file("events", "a", &text).unwrap(), LISTING);
        assert_eq!(on_file("events", "a.gz", gzip(&text)).unwrap(), LISTING);
    }
}

#[test]
fn speech_cannot_steer_the_terminal() {
    let listing = on_file("events", "a", "event é { say ü: \x1B[2J\n}").unwrap();
    assert_eq!(listing, "on é:\n  ü says: \\u{1b}[2J\n");
}

#[test]
fn errors_say_where_and_what() {
    let step = "expected `say`, `wait`, `if`, an assignment or `}`";
    let deep = "event a {".to_owned() + &"if a > 1 {\n".repeat(100_000);
    for (text, error) in [
        ("event a {\n  wait 1\n}", "3:1: expected `;`, found `}`"),
        ("event a { wait x; }", "1:16: expected a number, found `x`"),
        ("event a { jump b; }", &format!("1:11: {step}, found `jump`")),
        ("event a {\n", &format!("2:1: {step}, found the end of the input")),
        ("event a { if b = 1 {} }", "1:16: expected a comparison, found `=`"),
        ("event a { say b: \r\n}", "1:18: expected the words to say, found the end of the line"),
        ("event a { b = 1 $ }", "1:17: unexpected character '$'"),
        ("event a {}\nevent a {}", "2:7: there is already an event `a`"),
        (&deep, "64:10: blocks nest more than 64 deep"),
    ] {
        assert_eq!(on_file("events", "a", text), Err(format!("a:{error}")));
        assert_eq!(on_file("events", "a.gz", gzip(text)), Err(format!("a.gz:{error}")));
    }
}

#[test]
fn a_broken_stream_is_an_error() {
    let whole = gzip(SAMPLE);
    for bytes in [&whole[..whole.len() - 2], &whole[..whole.len() / 2], SAMPLE.as_bytes()] {
        let error = on_file("events", "a.gz", bytes).unwrap_err();
        assert!(error.contains(": cannot read the input: "), "{error}");
    }
}
