//! The expected rows are those of Python 3.11's `tokenize`.

use crate::program::{as_saved, on_file, on_sample};

fn rows(source: &str) -> String {
    on_file("python", "a.py", source).unwrap().lines().collect::<Vec<_>>().join(", ")
}

#[test]
fn lexes_its_sample() {
    let listing = on_sample("python");
    assert!(listing.starts_with("NAME 1:0 def\nNAME 1:4 mean\nOP 1:8 (\n"), "{listing}");
    assert!(listing.ends_with("NUMBER 3:32 1e0\nNEWLINE 3:35 \\n\nDEDENT 4:0\n"), "{listing}");
}

#[test]
fn reads_files_as_people_save_them() {
    for source in as_saved("if a:\n\n# b\n\tc(\n) \\\n+ 1 # d\n") {
        assert_eq!(
            rows(&source).replace(" \\r\\n", "").replace(" \\n", ""),
            "NAME 1:0 if, NAME 1:3 a, OP 1:4 :, NEWLINE 1:5, INDENT 4:0, NAME 4:1 c, OP 4:2 (, \
             OP 5:0 ), OP 6:0 +, NUMBER 6:2 1, NEWLINE 6:7, DEDENT 7:0"
        );
    }
}

#[test]
fn starts_the_margin_again_after_a_form_feed() {
    assert_eq!(
        rows("a\n b\n\x0C\n \x0Cc\n"),
        "NAME 1:0 a, NEWLINE 1:1 \\n, INDENT 2:0, NAME 2:1 b, NEWLINE 2:2 \\n, DEDENT 4:2, \
         NAME 4:2 c, NEWLINE 4:3 \\n"
    );
}

#[test]
fn lexes_strings_and_numbers() {
    assert_eq!(
        rows("Rb'''a''\n\\'''' f\"{é}\" 1_0.e3j 1if"),
        "STRING 1:0 Rb'''a''\\n\\'''', STRING 2:6 f\"{é}\", NUMBER 2:13 1_0.e3j, NUMBER 2:21 1, \
         NAME 2:22 if, NEWLINE 2:24"
    );
}

#[test]
fn names_what_is_wrong() {
    for (source, message) in [
        ("a\n  b\n c\n", "3:2: this line's indentation matches no open level"),
        ("a = [(1),\n", "1:5: the input ends inside `Brackets`, which begins here"),
        ("a)", "1:2: this bracket closes nothing"),
        ("a '''b'\n", "1:3: this string is never closed"),
    ] {
        assert_eq!(on_file("python", "a.py", source), Err(format!("a.py:{message}")));
    }
}

#[test]
fn ends_a_line_at_a_lone_carriage_return() {
    assert_eq!(
        rows("a(\r)\r b\r"),
        "NAME 1:0 a, OP 1:1 (, OP 2:0 ), NEWLINE 2:1 \\r, INDENT 3:0, NAME 3:1 b, NEWLINE 3:2 \\r, \
         DEDENT 4:0"
    );
}
