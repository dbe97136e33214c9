use std::io::Read;
use std::process::Stdio;

use crate::program::{Folder, as_saved, example, on_file, on_sample, without_positions};

/// Asserts the kind and text of each token of each source.
fn check(file: &str, cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        let listing = on_file("tokenize", file, source).unwrap();
        let rows = listing.lines().filter(|row| !row.starts_with(file));
        assert_eq!(without_positions(rows), *expected, "{source:?}");
    }
}

#[test]
fn ends_each_sample_with_its_totals() {
    let listing = on_sample("tokenize");
    let totals: Vec<_> = listing.lines().filter(|row| row.contains(" MB/s")).collect();
    let counts: Vec<_> = totals.iter().filter_map(|row| row.split(", 0 errors").next()).collect();
    assert_eq!(counts, ["sample.c: 39 tokens", "sample.rs: 18 tokens", "sample.json: 17 tokens"]);
    assert!(listing.contains("\n     2:7    Name         GRÖSSE\n"));
    assert!(!listing.contains('\x1b'), "colour is for terminals");
}

#[test]
fn lexes_c() {
    check(
        "a.c",
        &[
            ("intx int größe \\u00e9", r"Name intx, Keyword int, Name größe, Name \u00e9"),
            ("0x1.8p-3f 1'000u .5e+1", "Number 0x1.8p-3f, Number 1'000u, Number .5e+1"),
            (r#"L'\'' u8"a\"b""#, r#"Char L'\'', String u8"a\"b""#),
            ("a+++b>>=c", "Name a, Punctuation ++, Punctuation +, Name b, Punctuation >>=, Name c"),
            ("/***/ a /* */ // */", "Comment /***/, Name a, Comment /* */, Comment // */"),
            (
                " # include <a b.h>\n<a",
                "Directive # include, Header <a b.h>, Punctuation <, Name a",
            ),
            ("#include \"a.h\"", "Directive #include, String \"a.h\""),
            ("x\n#error don't // a", "Name x, Directive #error, Message don't, Comment // a"),
            ("#define s \\\n#if", "Directive #define, Name s, Punctuation #, Keyword if"),
        ],
    );
}

#[test]
fn joins_c_lines_inside_tokens() {
    check(
        "a.h",
        &[
            ("in\\\nt a\\\r\nb", r"Keyword in\\nt, Name a\\r\nb"),
            ("-\\\n> 1\\\n2", r"Punctuation -\\n>, Number 1\\n2"),
            ("// a\\\nb\nc", r"Comment // a\\nb, Name c"),
            ("/\\\n* *\\\n/ \"\\\\\n\"\"", r#"Comment /\\n* *\\n/, String "\\\n"""#),
        ],
    );
}

#[test]
fn lexes_rust() {
    check(
        "a.rs",
        &[
            ("#!/bin/run\nfn r#fn 名前", "Shebang #!/bin/run, Keyword fn, Name r#fn, Name 名前"),
            ("#![", "Punctuation #, Punctuation !, Punctuation ["),
            ("/* /* */ */ a /*/**/*/", "Comment /* /* */ */, Name a, Comment /*/**/*/"),
            ("br##\"a\"#\"###", "String br##\"a\"#\"##, Punctuation #"),
            (r#"r"\" c"a""#, r#"String r"\", String c"a""#),
            (r"'a 'a' '\u{e9}' b'\''", r"Lifetime 'a, Char 'a', Char '\u{e9}', Char b'\''"),
            ("1..2 3. 1e-3", "Integer 1, Punctuation .., Integer 2, Float 3., Float 1e-3"),
            ("1.max 0x1f32 1f32", "Integer 1, Punctuation ., Name max, Integer 0x1f32, Float 1f32"),
        ],
    );
}

#[test]
fn lexes_json_and_escapes_control_characters() {
    check(
        "A.JSON",
        &[
            ("[-0.5E+2,null]", "OpenBracket [, Number -0.5E+2, Comma ,, Null null, CloseBracket ]"),
            ("\"\\u00e9\u{9b}\u{202e}\"", r#"String "\u00e9\u{9b}\u{202e}""#),
        ],
    );
    check("a.c", &[("/*\x1b[2J\x07*/", r"Comment /*\u{1b}[2J\u{7}*/")]);
}

#[test]
fn reads_files_as_people_save_them() {
    for (file, text) in [("a.c", "#if A // b\n\tc;\n"), ("a.rs", "#!run\n// b\n\tc;\n")] {
        let rows = as_saved(text).map(|text| {
            let listing = on_file("tokenize", file, text).unwrap();
            listing.split_once(" errors").unwrap().0.to_owned()
        });
        assert!(rows.iter().all(|listing| *listing == rows[0]), "{rows:#?}");
    }
}

#[test]
fn names_the_first_error() {
    for (file, source, message) in [
        ("a.c", "a\n  @ @", "2:3: unexpected character '@'"),
        ("a.c", "a /* b", "1:3: this comment is never closed"),
        ("a.c", "\"a\nb", "1:1: this string is never closed"),
        ("a.rs", "a r#\"b\"", "1:3: the input ends inside `RawString`, which begins here"),
        ("a.json", r#"["\x"]"#, "1:2: this string has a control character or an unknown escape"),
    ] {
        assert_eq!(on_file("tokenize", file, source), Err(format!("{file}:{message}")));
    }
}

#[test]
fn reports_each_file_that_it_cannot_lex_and_goes_on() {
    let folder = Folder::with(&[("old.c", b"caf\xE9"), ("a.txt", b""), ("good.c", b"a")]);
    let files = ["missing.c", ".", "old.c", "a.txt", "good.c"];
    let output = example("tokenize").args(files).current_dir(&folder.0).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    let starts = [
        "missing.c: cannot read this file: ",
        ".: cannot read this file: ",
        "old.c: invalid UTF-8 at byte 3",
        "a.txt: unknown kind of file",
    ];
    assert_eq!(errors.lines().count(), starts.len(), "{errors}");
    assert!(errors.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{errors}");
    assert!(String::from_utf8(output.stdout).unwrap().contains("good.c: 1 tokens, 0 errors"));
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn stops_quietly_at_a_closed_pipe() {
    let folder = Folder::with(&[("a.c", "a ".repeat(100_000).as_bytes())]);
    let mut command = example("tokenize");
    command.arg(folder.0.join("a.c")).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
