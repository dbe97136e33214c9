use lexlane::{Lex, lexer};

lexer! {
    #[lexlane(pictures)]
    struct Markup;
    type Token = u8;
    exclusive Text, Escape;

    r"[_\p{XID_Start}]\p{XID_Continue}*" => 0,
    "<b>&" => 1,
    "\"" => lex.begin(Text),
    <Text> {
        r#"[^"\\]+"# => 2,
        "\\" => lex.switch(Escape),
    }
    <Escape> r"\n$" => lex.end(),
}

/// The lines that are nodes or edges.
fn parts(picture: &str) -> Vec<&str> {
    picture.lines().map(str::trim).filter(|line| line.starts_with('s')).collect()
}

fn labels(dot: &str) -> Vec<&str> {
    let edges = parts(dot).into_iter().filter(|line| line.contains(" -> "));
    edges.filter_map(|line| line.split_once("[label=\"")?.1.strip_suffix("\"]")).collect()
}

#[test]
fn the_automaton_is_minimal() {
    lexer! {
        #[lexlane(pictures, bytes)]
        struct Textbook;
        r"(a|b)*abb" => (),
    }
    let mermaid = Textbook::picture().mermaid;
    let (edges, nodes): (Vec<_>, Vec<_>) =
        parts(mermaid).into_iter().partition(|line| line.contains("-->"));
    // The textbook's four states, and a start that nothing leads back to.
    assert_eq!((nodes.len(), edges.len()), (5, 10));
}

#[test]
fn classes_are_readable() {
    let initial = labels(Markup::picture_of(MarkupCondition::Initial).dot);
    assert!(initial.contains(&r"[A-Z_a-z]\nor \\p{XID_Start} past ASCII"), "{initial:?}");
    assert!(initial.contains(&r"[0-9A-Z_a-z]\nor \\p{XID_Continue} past ASCII"), "{initial:?}");
    let text = labels(Markup::picture_of(MarkupCondition::Text).dot);
    assert_eq!(text, [r#"[^\"\\\\]"#, r"'\\\\'", r#"[^\"\\\\]"#]);
    let escape = Markup::picture_of(MarkupCondition::Escape).dot;
    assert!(escape.contains(r#"r\"\\n$\" before the edge, \\n, \\r"#), "{escape}");
}

#[test]
fn patterns_stay_text() {
    let picture = Markup::picture_of(MarkupCondition::Initial);
    assert!(picture.dot.contains(r#"[label="\"<b>&amp;\"", "#), "{}", picture.dot);
    assert!(picture.mermaid.contains(r##"[["#34;#60;b#62;#38;#34;"]]"##), "{}", picture.mermaid);
}

#[test]
fn end_leads_back_to_where_begin_was() {
    let expected = [
        r#"s0(["Initial"])"#,
        r#"s1(("Text"))"#,
        r#"s2(("Escape"))"#,
        r##"s0 -->|"#34;#92;#34;#34; begin"| s1"##,
        r##"s1 -->|"#34;#92;#92;#34; switch"| s2"##,
        r##"s2 -->|"r#34;#92;n#36;#34; end"| s0"##,
    ];
    assert_eq!(parts(Markup::picture_of_conditions().mermaid), expected);
}

#[test]
fn a_token_enum_exports_its_pictures() {
    #[derive(Lex)]
    #[lexlane(pictures, export_dir = "target/pictures", exclusive(Text))]
    enum Exported {
        #[token("'", then = begin(Text))]
        #[token("`", in(Text), then = end)]
        Quote,
    }
    let pictures = [
        ("", Exported::picture_of(ExportedCondition::Initial)),
        ("Text.", Exported::picture_of(ExportedCondition::Text)),
        ("condition-changes.", Exported::picture_of_conditions()),
    ];
    assert_eq!(labels(pictures[1].1.dot), ["'`'"]);
    for (infix, picture) in pictures {
        let stem = format!("{}/target/pictures/exported.{infix}", env!("CARGO_MANIFEST_DIR"));
        let read = |extension| std::fs::read_to_string(format!("{stem}{extension}")).unwrap();
        assert_eq!([read("dot"), read("mmd")], [picture.dot, picture.mermaid]);
    }
}
