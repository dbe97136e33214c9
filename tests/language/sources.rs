//! `include`: sources inside sources.

use std::collections::HashMap;

use lexlane::lexer;

lexer! {
    struct Files { queue: Vec<&'static str> }
    type Token = String;
    exclusive Comment;

    r"\s+" => (),
    r"@(?<name>\w)" => lex.include(name, match name {
        "a" => "\u{FEFF}one\n @b two".to_owned(),
        "b" => "three".to_owned(),
        "e" => String::new(),
        "o" => "x (".to_owned(),
        _ => "\n ?".to_owned(),
    }),
    '+' => { lex.include("first", "x"); lex.include("second", "y") }
    '(' => lex.begin(Comment),
    <Comment> ')' => lex.end(),
    <Comment> _ => (),
    r"\w+" => {
        let source = lex.source_name().unwrap_or("main");
        format!("{source}:{}:{}:{}", lex.line(), lex.column(), lex.text())
    }
    eof => match self.queue.pop() {
        Some(text) => lex.include("next", text),
        None => "end".to_owned(),
    },
}

#[test]
fn each_source_has_its_own_name_and_positions() {
    assert_eq!(
        items!(Files::new(vec![]), "x\n@a@e y"),
        "main:1:1:x a:1:1:one b:1:1:three a:2:5:two main:2:6:y end"
    );
    assert_eq!(items!(Files::new(vec![]), "@z"), "<z:2:2: unexpected character '?'> end");
}

#[test]
fn no_token_spans_two_sources() {
    assert_eq!(items!(Files::new(vec![]), "+z"), "first:1:1:x second:1:1:y main:1:2:z end");
}

#[test]
fn conditions_outlast_a_source() {
    assert_eq!(items!(Files::new(vec![]), "@o a) b"), "o:1:1:x main:1:7:b end");
    assert_eq!(
        items!(Files::new(vec![]), "@o a"),
        "o:1:1:x <o:1:3: the input ends inside `Comment`, which begins here>"
    );
}

#[test]
fn an_eof_rule_can_go_on_with_the_next_file() {
    assert_eq!(items!(Files::new(vec!["c", "", "b"]), "a"), "main:1:1:a next:1:1:b next:1:1:c end");
}

#[test]
fn borrowed_tokens_can_come_from_the_lexers_fields() {
    lexer! {
        struct Library<'s> { files: &'s HashMap<&'s str, String> }
        type Token<'s> = &'s str;
        ' ' => (),
        r"@(?<name>\w+)" => lex.include(name, self.files.get(name).ok_or("no such file")?),
        r"\w+" => lex.text(),
    }
    let files = HashMap::from([("a", "one @b".to_owned()), ("b", "two @c".to_owned())]);
    let mut run = Library::new(&files).tokens("@a three");
    assert_eq!((run.next(), run.source_name()), (Some(Ok("one")), Some("a")));
    assert_eq!((run.next(), run.slice(), run.span()), (Some(Ok("two")), "two", 0..3));
    assert_eq!(run.next().unwrap().unwrap_err().to_string(), "b:1:5: no such file");
    assert_eq!(run.peek(), Some(&Ok("three")));
    assert_eq!((run.slice(), run.source_name()), ("@c", Some("b")), "peeking moves nothing");
    assert_eq!((run.next(), run.span(), run.source_name()), (Some(Ok("three")), 3..8, None));
}

#[test]
fn borrowed_tokens_can_come_from_static_text_in_chunks() {
    lexer! {
        struct Prelude;
        type Token<'s> = &'s str;
        pre { lex.include("prelude", "a b") }
        ' ' => (),
        r"\w+" => lex.text(),
    }
    assert_eq!(items!(Prelude::new(), "cd e"), "a b cd e");
}

#[test]
fn sources_that_one_action_includes_are_not_nested() {
    lexlane::lexer! {
        #[lexlane(max_include_depth = 2)]
        struct Parts;
        type Token = usize;
        '*' => for _ in 0..50 { lex.include("part", "x") },
        '+' => for _ in 0..3 { lex.include("list", "*") },
        '!' => lex.include("too deep", "+"),
        'x' => 1,
    }
    assert_eq!(Parts::new().eval("*x").unwrap().len(), 51);
    assert_eq!(Parts::new().eval("+").unwrap().len(), 150);
    let limit = lexlane::ErrorKind::Limit(lexlane::Limit::MaxIncludeDepth, 2);
    assert_eq!(Parts::new().eval("!").unwrap_err().kind(), &limit);
}
