use lexlane::lexer;

#[derive(Debug, PartialEq)]
enum Token<'s> {
    Let,
    Name(&'s str),
    Int(u64),
    Text(String),
}

lexer! {
    /// Doc comments and attributes such as `#[derive(Clone)]` go to the struct.
    pub struct Script { buffer: String = String::new() }
    type Token<'s> = Token<'s>;

    exclusive Comment, String;
    let digit = r"[0-9]";
    pre { self.buffer.clear() }

    "let" => Token::Let,
    r"[_\p{XID_Start}]\p{XID_Continue}*" => Token::Name(lex.text()),
    r"{digit}+" => Token::Int(lex.text().parse()?),
    r"\s+" | r"//.*" => (),
    "\"" => lex.begin(String),
    <Initial, Comment> "/*" => lex.begin(Comment),

    <Comment> {
        "*/" => lex.end(),
        _ => (),
        eof => Err(lex.error("this comment is never closed")),
    }
    <String> {
        r#"[^"\\]+"# => self.buffer.push_str(lex.text()),
        r"\\(?<escaped>.)" => self.buffer.push_str(escaped),
        "\"" => { lex.end(); Token::Text(std::mem::take(&mut self.buffer)) }
    }
}

const SOURCE: &str = "let x 42 // one\n/* a /* b */\n*/ \"p\\\"q\"\n";

fn expected() -> Vec<Token<'static>> {
    vec![Token::Let, Token::Name("x"), Token::Int(42), Token::Text("p\"q".into())]
}

#[test]
fn lexes_files_as_people_save_them() {
    for source in [
        SOURCE.into(),
        SOURCE.replace('\n', "\r\n"),
        format!("\u{FEFF}{SOURCE}"),
        SOURCE.trim_end().into(),
    ] {
        assert_eq!(Script::new().eval(&source), Ok(expected()), "{source:?}");
    }
}

#[test]
fn goes_on_after_an_unmatched_character() {
    let items: Vec<_> = Script::new()
        .tokens("a\nb ? c")
        .map(|item| item.map_err(|error| error.to_string()))
        .collect();
    let error = Err("2:3: unexpected character '?'".into());
    assert_eq!(items, [Ok(Token::Name("a")), Ok(Token::Name("b")), error, Ok(Token::Name("c"))]);
}

#[test]
fn names_what_is_unclosed() {
    let message = |source| Script::new().eval(source).unwrap_err().to_string();
    assert_eq!(message("a\n \"b"), "2:2: the input ends inside `String`, which begins here");
    assert_eq!(message("/* a"), "1:5: this comment is never closed");
    assert_eq!(message("99999999999999999999"), "1:1: number too large to fit in target type");
}

#[test]
fn lends_tokens_from_a_reader() {
    let source = SOURCE.repeat(10_000);
    let (mut run, expected, mut count) = (Script::new().read(source.as_bytes()), expected(), 0);
    while let Some(token) = run.next() {
        assert_eq!(token.as_ref(), Ok(&expected[count % 4]));
        count += 1;
    }
    assert_eq!(count, 40_000);
}
