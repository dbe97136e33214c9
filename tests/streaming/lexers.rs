//! Lexers that together use every feature, each with the words to make its inputs from.
//!
//! Every action notes what it sees, so an effect that happens twice or too early shows.

use lexlane::lexer;

/// It takes `lex.text()`, since an action that hands out `lex` itself waits for the end of input.
macro_rules! note {
    ($this:ident, $lex:ident.text(), $name:expr) => {{
        let name = format!("{:?}", $name);
        let (text, span, stack) = ($lex.text(), $lex.span(), $lex.conditions());
        $this.log.push(format!(
            "{name} {text:?} {span:?} {}:{} {stack:?}",
            $lex.line(),
            $lex.column()
        ));
        name
    }};
}

lexer! {
    /// Plain rules, skips and backing up: what the lane scanner does alone.
    #[derive(Clone)]
    pub struct Plain { pub log: Vec<String> = Vec::new() }
    type Token = (u8, usize, usize);

    "if" => (0, 0, 0),
    r"\p{L}\w*" => (1, lex.line(), lex.column()),
    r"[0-9]+(\.[0-9]+)?" => (2, 0, 0),
    "." | "..." | "/" | "*" => (3, 0, 0),
    r#""[^"\n]*""# => (4, lex.line(), 0),
    r"\s+" | r"//.*" | r"/\*([^*]|\*+[^*/])*\*+/" => (),
}
pub const PLAIN: &str = "if|x|é|名前|12|.|..|/|*|/*|*/|//|\"| | |\n|\r\n|🦀|\u{FEFF}";

lexer! {
    /// Context, assertions, lazy repeats, groups, guards and reject.
    #[derive(Clone)]
    pub struct Looks { pub log: Vec<String> = Vec::new() }
    type Token = String;

    r"\Aa" => note!(self, lex.text(), "first"),
    r"b+\z" => note!(self, lex.text(), "last"),
    r"^#.*$" => note!(self, lex.text(), "line"),
    r"\bab\b" => note!(self, lex.text(), "word"),
    r"é\B" => note!(self, lex.text(), "inner"),
    r"[ab]+" / r" *\(" => note!(self, lex.text(), "call"),
    r"a+" / r"a*c" => note!(self, lex.text(), "split"),
    r"[0-9]+" / !r" *[.=]" => note!(self, lex.text(), "whole"),
    r"<(?s:.)*?>" => note!(self, lex.text(), "tag"),
    r"(?<key>[a-c]+?)(?<digit>[0-9])?=(?<value>\w*)" => note!(self, lex.text(), (key, digit, value)),
    r"[a-cé]+" if { note!(self, lex.text(), "guard"); lex.text().len().is_multiple_of(2) } => "even".to_owned(),
    r"[a-c]{1,3}" => { note!(self, lex.text(), "rejected"); reject!() }
    r"[a-c]" => note!(self, lex.text(), "letter"),
    r"[ \r\n]" => (),
}
pub const LOOKS: &str = "a|b|ab|c|é|1|23|.|=|(| | |#|<|>|\n|\r\n|\r";

lexer! {
    /// Conditions, and actions that move the cursor.
    #[derive(Clone)]
    pub struct Moves { pub log: Vec<String> = Vec::new() }
    type Token = String;
    exclusive Comment, Quote, Outer;
    inclusive Loud;
    pre { self.log.push("pre".to_owned()); lex.begin(Outer); lex.begin(Initial) }
    post { self.log.push("post".to_owned()) }

    r"(?<len>[0-9]):" needs len.parse().unwrap() => {
        let text = lex.input(len.parse().unwrap());
        note!(self, lex.text(), text)
    }
    "p" => { let ahead = lex.peek(3); note!(self, lex.text(), ahead) }
    "g" if lex.peek(1) == "é" => note!(self, lex.text(), "before é"),
    "h" if note!(self, lex.text(), "guard").len() > 1 => { let len = lex.input(2).chars().count(); lex.unput(len / 2); note!(self, lex.text(), "h") }
    "q" needs 1 => { lex.peek(2); note!(self, lex.text(), "too far") }
    "r" => { lex.input(2); note!(self, lex.text(), "undone"); reject!() }
    r"l[a-zé]+" => { lex.less(1); note!(self, lex.text(), "less") }
    "m" => { lex.more(); note!(self, lex.text(), "more"); }
    "e" => { lex.emit("one".to_owned()); lex.emit("two".to_owned()); note!(self, lex.text(), "emit") }
    "f" => Err(lex.error("f")),
    "!" => lex.switch(Loud),
    <Loud> "aa" => { lex.switch(Initial); note!(self, lex.text(), "leave"); reject!() }
    r"[ab]+|é" => note!(self, lex.text(), "word"),
    r"\s+" => (),
    <Initial, Loud, Comment> "/*" => lex.begin(Comment),
    "'" => lex.begin(Quote),
    "$$$$" => { lex.stop(); note!(self, lex.text(), "stop") }
    <Comment> { "*/" | "\n" => lex.end(), _ => () }
    <Quote> {
        r"[^']" => lex.more(),
        "'" => { lex.end(); note!(self, lex.text(), "quote") }
        eof => { lex.end(); note!(self, lex.text(), "open quote") }
    }
    <Loud> eof => note!(self, lex.text(), "eof"),
}
pub const MOVES: &str = "0:|3:|9:|p|g|h|q|r|l|m|e|f|a|b|é|🦀|!| |\n|/*|*/|*/|'|''|$";

lexer! {
    /// Text that actions add.
    #[derive(Clone)]
    pub struct Splices { pub log: Vec<String> = Vec::new() }
    type Token = String;
    pre { lex.push_text("a") }

    "P" => lex.push_text("aé\nb"),
    "Q" => { lex.push_text("P "); lex.push_text("b"); note!(self, lex.text(), "twice") }
    "I" => lex.include("inner", "ab\nP?p"),
    "J" => { lex.include("outer", "a I\nb"); note!(self, lex.text(), "nested") }
    "p" => { let ahead = lex.input(2); note!(self, lex.text(), ahead) }
    "m" => lex.more(),
    r"^b" => note!(self, lex.text(), "line"),
    r"[abé]+" => note!(self, lex.text(), lex.source_name()),
    r"[0-9]+" => String::from("number"),
    r"\s+" => (),
}
pub const SPLICES: &str = "P|Q|I|J|p|m|a|b|ab|é|1|12345 678 | | |\n|?";

lexer! {
    /// Indentation, with tokens that borrow.
    #[derive(Clone)]
    pub struct Layout { pub log: Vec<String> = Vec::new() }
    type Token<'s> = (char, &'s str);

    indent => { note!(self, lex.text(), "indent"); ('>', lex.text()) }
    dedent => ('<', lex.text()),
    nodent => ('=', lex.text()),
    #[blank] r"#.*" => (),
    "(" => lex.pause_indent(),
    ")" => lex.resume_indent(),
    r"\w+" => ('w', lex.text()),
    r"'[^']*'" => { lex.emit(('e', &lex.text()[1..])); ('q', lex.text()) }
    r"\{(?<inner>[^{}]*)\}" => { lex.include("braces", inner); ('i', inner) }
    r"\s+" => (),
    eof => ('$', lex.text()),
}
pub const LAYOUT: &str = "a|é| |\t|\n|\n|\n  |\n    |\r\n |\n\t|#|(|)|)|'|'a\n'|{a\n b}|?";

lexer! {
    /// Bytes, the earliest rule, and an action that waits for the end.
    #[derive(Clone)]
    #[lexlane(bytes, first_match, ignore_case)]
    pub struct Bytes { pub log: Vec<String> = Vec::new() }
    type Token = String;

    b"ab" => { note!(self, lex.text(), "rejected"); reject!() }
    r"a+" / r"\xC3" => note!(self, lex.text(), "before"),
    r"[ab]+$" => note!(self, lex.text(), "end"),
    r"[ab]" => String::from("letter"),
    r"\xA9(?<len>[0-9])" needs usize::from(len[0] - b'0') => {
        lex.input(usize::from(len[0] - b'0'));
        note!(self, lex.text(), "counted")
    }
    "##" => { while lex.input(1) == b"a" {} note!(self, lex.text(), "loop") }
    r"\s+" => (),
}
pub const BYTES: &str = "a|A|b|ab|é|é4|#| |\n|\r\n";
