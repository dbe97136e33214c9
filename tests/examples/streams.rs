//! The examples that take their input in pieces.

#[path = "../../examples/codec/commands.rs"]
mod commands;

use std::io::{BufRead, BufReader, Write};
use std::pin::pin;
use std::process::Stdio;
use std::task::{Context, Poll, Waker};

use commands::{Codec, Command};
use flate2::Compression;
use flate2::write::GzEncoder;
use tokio::io::AsyncWriteExt;
use tokio_stream::StreamExt;
use tokio_util::bytes::BytesMut;
use tokio_util::codec::{Decoder, FramedRead};

use crate::program::{as_saved, example, on_file, on_sample};

#[test]
fn netstrings_may_hold_any_bytes() {
    assert_eq!(on_sample("netstrings"), "\"hello\"\n\"\"\n\"2:\\xff\\n,,:3\"\n");
    for (input, error) in [
        ("1:a,3:ab", "1:5: the input ends inside this payload"),
        ("1:ab,", "1:4: expected a comma: the payload is longer than its length says"),
        ("1:a", "1:4: the last comma is missing"),
        ("01:a,", "1:1: expected a length and a colon"),
        ("1000000:", "1:1: this payload is too long: the limit is 999999 bytes"),
    ] {
        assert_eq!(on_file("netstrings", "a", input), Err(format!("a:{error}")));
    }
}

#[test]
#[cfg(unix)]
fn netstrings_hands_out_a_payload_when_its_last_byte_arrives() {
    let mut command = example("netstrings");
    let command = command.arg("/dev/stdin").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    for (bytes, payload) in [("2:ab", "\"ab\""), (",1:c,1", "\"c\""), (":d,", "\"d\"")] {
        input.write_all(bytes.as_bytes()).unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), payload);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

/// The whole page, after checking that the page after each chunk is balanced.
fn page(rows: &str) -> String {
    let (mut added, mut page) = (String::new(), String::new());
    for (more, closing) in rows.lines().map(|row| row.split_once('\t').unwrap()) {
        added += more;
        page = added.clone() + closing;
        let mut open = Vec::new();
        for tag in page.split('<').skip(1).map(|rest| rest.split_once('>').unwrap().0) {
            match tag.strip_prefix('/') {
                Some(name) => assert_eq!(open.pop(), Some(name), "{page}"),
                None => open.extend((tag != "br").then_some(tag)),
            }
        }
        assert!(open.is_empty(), "{page}");
    }
    page
}

#[test]
fn html_is_balanced_after_each_chunk() {
    let rows = on_sample("html");
    assert_eq!(rows.lines().nth(1), Some("<h1>Café &amp; \t</h1>"));
    assert_eq!(
        page(&rows),
        "<h1>Café &amp; thé</h1> <ul><li>1 &lt; 2</li><li><b>bold <i>and</i></b> not<br></li></ul>\
         <p>The end</p>"
    );
}

#[test]
fn html_does_not_depend_on_where_the_chunks_end() {
    let text = "<P\nid='>'>名前<script>a<b></script ></i><!-- > <a> -->é\x1B</p>\n";
    for shift in 0..24 {
        let rows = on_file("html", "a", format!("<!{}>{text}", "x".repeat(shift))).unwrap();
        assert_eq!(page(&rows), "<p>名前é\\u{1b}</p> ");
    }
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn gzip_counts_words_as_it_decompresses() {
    assert_eq!(on_sample("gzip"), "15003 words; the longest is \"naturally\" at 5001:9\n");
    let report = "3 words; the longest is \"três\" at 2:3\n";
    for text in as_saved("um\né três\n") {
        assert_eq!(on_file("gzip", "a.gz", gzip(&text)).unwrap(), report);
    }
    assert_eq!(on_file("gzip", "a.gz", [gzip("um\né tr"), gzip("ês")].concat()).unwrap(), report);
}

#[test]
fn gzip_reports_a_file_that_is_cut_short_or_is_no_gzip() {
    let whole = gzip("one\ntwo");
    let error = on_file("gzip", "a.gz", &whole[..whole.len() - 4]).unwrap_err();
    assert!(error.starts_with("a.gz:2:1: cannot read the input: "), "{error}");
    let error = on_file("gzip", "a.gz", "not compressed at all").unwrap_err();
    assert_eq!(error, "a.gz:1:1: cannot read the input: invalid gzip header");
}

#[test]
fn codec_serves_commands_and_goes_on_after_a_bad_one() {
    let answers = "café au lait\n3:1: expected `get KEY` or `set KEY VALUE`\n(none)\n";
    assert_eq!(on_sample("codec"), answers);
    for text in as_saved("set a 1\n\nget a\n") {
        assert_eq!(on_file("codec", "a", text).unwrap(), "1\n");
    }
    assert!(on_file("codec", "a", "x".repeat(70_000)).unwrap_err().contains("`max_token_len`"));
}

/// Polls once: an in-memory stream needs no runtime.
fn now<T>(future: impl Future<Output = T>) -> Poll<T> {
    pin!(future).poll(&mut Context::from_waker(Waker::noop()))
}

#[test]
fn codec_gives_a_command_when_its_line_ends() {
    let (mut client, server) = tokio::io::duplex(64);
    let mut commands = FramedRead::new(server, Codec::default());
    let mut next = || now(commands.next()).map(|item| item.map(|item| item.unwrap().unwrap()));
    let get = |key: &str| Poll::Ready(Some(Command::Get(key.to_owned())));

    assert!(now(client.write_all(b"set k \xC3")).is_ready());
    assert_eq!(next(), Poll::Pending);
    assert!(now(client.write_all(b"\xA9\nget a\nget b")).is_ready());
    assert_eq!(next(), Poll::Ready(Some(Command::Set("k".to_owned(), "é".to_owned()))));
    assert_eq!([next(), next()], [get("a"), Poll::Pending]);
    drop(client);
    assert_eq!([next(), next()], [get("b"), Poll::Ready(None)]);
}

#[test]
fn codec_goes_on_when_input_resumes_after_its_end() {
    let mut codec = Codec::default();
    for key in ["a", "b", "c"] {
        let bytes = &mut BytesMut::from(format!("get {key}").as_str());
        assert_eq!(codec.decode(bytes).unwrap(), None);
        assert_eq!(codec.decode_eof(bytes).unwrap(), Some(Ok(Command::Get(key.to_owned()))));
        assert_eq!(codec.decode_eof(bytes).unwrap(), None);
    }
}
