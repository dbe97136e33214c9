//! The example `highlight`.

use crate::program::{as_saved, on_file, on_sample};

fn code(page: &str) -> &str {
    page.split_once("<pre><code>").unwrap().1.strip_suffix("</code></pre>\n").unwrap()
}

/// The source that `code` shows. It fails on any markup but the expected.
fn source(mut code: &str) -> String {
    let mut source = String::new();
    let character = |digits, radix| char::from_u32(u32::from_str_radix(digits, radix).unwrap());
    while let Some(at) = code.find(|c: char| "<&>".contains(c) || c.is_control() && c > '\n') {
        source += &code[..at];
        let (markup, rest) = code[at..].split_once([';', '>']).unwrap();
        code = if let Some(digits) = markup.strip_prefix("&#") {
            source.extend(character(digits, 10));
            rest
        } else if markup == "<kbd" {
            let (name, rest) = rest.split_once("</kbd>").unwrap();
            source.extend(character(&name[2..], 16));
            rest
        } else {
            assert!(markup.starts_with("<span class=") || markup == "</span", "{markup}");
            code[at..].split_once('>').unwrap().1
        };
    }
    source + code
}

#[test]
fn no_byte_is_lost() {
    let c = include_str!("../../examples/tokenize/samples/sample.c");
    let rust = include_str!("../../examples/tokenize/samples/sample.rs.txt");
    let json = include_str!("../../examples/tokenize/samples/sample.json");
    let junk = "\n\t`\0\x1B\r\u{85}\u{202E} </pre><script>&amp; <kbd>U+0041</kbd> r#\" ' /* /* é\n";
    assert_eq!(source(code(&on_sample("highlight"))), c);
    for (file, text) in [("a.c", c), ("a.rs", rust), ("a.json", json)] {
        for text in [as_saved(text), as_saved(junk), as_saved("\n")].concat() {
            assert_eq!(source(code(&on_file("highlight", file, &text).unwrap())), text);
        }
    }
}

#[test]
fn tokens_and_errors_are_marked() {
    let page = on_file("highlight", "a.json", "\u{FEFF}[1, \"<\"]\0\r\n").unwrap();
    let (before, after) = code(&page).split_once(" title=\"unexpected character &#39;").unwrap();
    let marked = "&#65279;[<span class=\"number\">1</span>, \
        <span class=\"string\">&#34;&#60;&#34;</span>]<span class=\"error\"";
    assert_eq!(before, marked);
    assert!(after.ends_with("\"><kbd>U+0000</kbd></span>&#13;\n"), "{after}");
}

#[test]
fn the_title_is_text() {
    let page = on_file("highlight", "a&b's.c", "").unwrap();
    assert!(page.contains("<title>a&#38;b&#39;s.c</title>"), "{page}");
}

#[cfg(feature = "dynamic")]
mod from_toml {
    use super::{code, source};
    use crate::program::{Folder, as_saved, example, on_sample, verdict};

    const RULES: &str = include_str!("../../examples/highlight_toml/ocaml.toml");

    fn page(rules: &str, text: &str) -> Result<String, String> {
        let folder = Folder::with(&[("rules.toml", rules.as_bytes()), ("a.ml", text.as_bytes())]);
        let mut command = example("highlight_toml");
        verdict(command.args(["rules.toml", "a.ml"]).current_dir(&folder.0).output().unwrap())
    }

    #[test]
    fn no_byte_is_lost() {
        let sample = include_str!("../../examples/highlight_toml/sample.ml");
        assert_eq!(source(code(&on_sample("highlight_toml"))), sample);
        for (rules, text) in as_saved(RULES).iter().zip(as_saved("let <b> \x1B (* (* é *)\n")) {
            assert_eq!(source(code(&page(rules, &text).unwrap())), text);
        }
    }

    #[test]
    fn the_rules_choose_the_classes() {
        let page = page(RULES, "let inner=List.map A(*(*1*)2*)3'x'").unwrap();
        let spans = code(&page).split("<span class=\"").skip(1);
        let marked = spans.map(|span| span.split_once('<').unwrap().0.replace("\">", ":"));
        assert_eq!(
            marked.collect::<Vec<_>>().join(" "),
            "keyword:let special:List comment:(* comment:(* comment:1 comment:*) comment:2 \
             comment:*) number:3 string:&#39;x&#39;"
        );
    }

    #[test]
    fn a_mistake_in_the_rules_has_its_line() {
        let error = page("[[rule]]\nregex = 'a'\n\n[[rule]]\nregex = 'b{2'\n", "").unwrap_err();
        assert!(error.starts_with("rules.toml: the rule on line 5: this regex is not"), "{error}");
        let error = page("[[rule]]\nregex = 'a'\nclas = 'number'\n", "").unwrap_err();
        assert!(error.contains("line 3") && error.contains("unknown field `clas`"), "{error}");
    }
}
