// Lua 5.4, with the values of its numbers and strings.

enum Kind<'s> {
    @kinds
    Name(&'s str),
    Integer(i64),
    Float(f64),
    Text(Cow<'s, [u8]>),
}

lexlane::lexer! {
    struct Scanner { level: usize = 0, is_comment: bool = false }
    type Token<'s> = Kind<'s>;
    exclusive Long;

    let exponent = r"[eE][-+]?[0-9]+";

    r"[ \t\r\n\x0B\x0C]+" | r"\A#!.*" => (),
    r"--(\[=*)?([^\[=\n].*)?" | r"--=.*" => (),
    @lexer
    r"[a-zA-Z_][a-zA-Z_0-9]*" => Kind::Name(lex.text()),
    r"[0-9]+" => Kind::Integer(decimal(lex.text())),
    r"0[xX][0-9a-fA-F]+" => Kind::Integer(hexadecimal(lex.text())),
    r"([0-9]+\.[0-9]*|\.[0-9]+){exponent}?|[0-9]+{exponent}" => Kind::Float(lex.text().parse()?),
    r#""([^"\\\n]|\\z\s*|\\(?s:.))*""# | r"'([^'\\\n]|\\z\s*|\\(?s:.))*'"
        => Kind::Text(unescape(lex.text()).ok_or("invalid escape")?),

    r"(?<dashes>--)?\[(?<level>=*)\[" => {
        (self.level, self.is_comment) = (level.len(), dashes.is_some());
        lex.more();
        lex.begin(Long)
    }
    <Long> {
        r"\](?<level>=*)\]" if level.len() == self.level => {
            lex.end();
            if !self.is_comment { Kind::Text(long_text(lex.text(), self.level)) }
        }
        r"[^\]]+" | _ => lex.more(),
    }
}

macro_rules! tokens { ($text:expr) => { Scanner::new().tokens($text) }; }
