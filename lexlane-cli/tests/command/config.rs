// Translated from scan.l by `lexlane from-flex`.

// A scanner for settings,
// with each kind of rule.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Token {
    Section,
    Include,
    Name,
    Byte(u8),
    Unclosed,
    Number,
    Decimal,
    String,
}

lexlane::lexer! {
    #[lexlane(bytes)]
    pub struct Scanner;
    type Token = Token;

    exclusive Comment, Text;
    inclusive Value;

    // The parts of a name.
    let letter = r"[A-Za-z_]";
    let digit = r"[0-9]";
    let name = r"{letter}({letter}|{digit})*";
    // TRAILER is no pattern by itself, so rules have its text: #.*$

    r"(?-R)^\[{name}\]" => Token::Section,
    r"(?i:include)" / r"[ \t]" => Token::Include,
    name => Token::Name,
    "=" => { lex.switch(Value); Token::Byte(b'=') }
    r"#.*" / "\n" => (), // a remark
    r"[ \t\r]+" => (),
    "\n" => lex.switch(Initial),

    // Comments nest.
    <Initial, Value, Comment> "/*" => lex.begin(Comment),
    <Comment> {
        "*/" => lex.end(),
        r"[^*/]+" | r"[*/]" => (),
        eof => Token::Unclosed,
    }

    <Value> {
        r"{digit}+\.\." => { lex.less(lex.text().len() - 2); Token::Number }
        r"{digit}+\.?" => Token::Number,
        ".." | r"<|>" => Token::Byte(lex.text()[0]),
        "\"" => { lex.switch(Text); lex.more() }
        r"0d{digit}+" => {
            // yylval = atoi(yytext + 2); /* } */
            // return DECIMAL;
            todo!()
        }
    }
    <Text> r#"[^"]"# => lex.more(),
    <Text> "\"" => { lex.switch(Value); Token::String }
    r"(?-R)^\." / "\n" => lex.stop(),

    // flex's default rule.
    <*> _ => self.echo(lex.text())?,
    // In flex the input can end inside a pushed condition, or after `yymore`.
    <*> eof => (),
}

impl Scanner {
    /// flex's `ECHO`.
    fn echo(&mut self, text: &[u8]) -> std::io::Result<()> {
        std::io::Write::write_all(&mut std::io::stdout(), text)
    }
}

// The C code from line 5 on:
//
// #include "config.h"

// The C code from line 50 on:
//
// int main(void) { return yyparse(); }
