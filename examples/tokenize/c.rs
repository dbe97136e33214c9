//! C23 before preprocessing, with its comments. Trigraphs left the language in that version.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Comment,
    /// The `#` at the start of a line, and the name after it.
    Directive,
    /// The `<stdio.h>` of an `#include`.
    Header,
    /// The free text of an `#error` or a `#warning`.
    Message,
    Keyword,
    Name,
    Number,
    Char,
    String,
    Punctuation,
}

lexlane::lexer! {
    pub struct Lexer;
    type Token = Token;

    exclusive Margin, Include, Diagnostic;
    let blank = r"[ \t\x0B\x0C]";
    // A backslash at the end of a line joins the next line to it, even inside a token.
    let splice = r"\\\r?\n";
    let s = r"{splice}*";
    let universal = r"\\u[0-9a-fA-F]{4}|\\U[0-9a-fA-F]{8}";
    let first = r"[_$\p{XID_Start}]|{universal}";
    let later = r"[$\p{XID_Continue}]|{universal}";
    let escape = r"{splice}|\\{s}[^\r\n]";
    let prefix = r"((u8|[uUL]){s})?";
    let string = r#"{prefix}"([^"\\\r\n]|{escape})*"#;
    let hash = "#" | "%:";

    pre { lex.switch(Margin) }

    r"[ \t\x0B\x0C\r\n]+" | splice => (),
    r"/{s}\*(?s:.)*?\*{s}/" => Token::Comment,
    r"/{s}/([^\r\n]|{splice})*" => Token::Comment,

    "alignas" | "alignof" | "auto" | "bool" | "break" | "case" | "char" | "const" | "constexpr"
    | "continue" | "default" | "do" | "double" | "else" | "enum" | "extern" | "false" | "float"
    | "for" | "goto" | "if" | "inline" | "int" | "long" | "nullptr" | "register" | "restrict"
    | "return" | "short" | "signed" | "sizeof" | "static" | "static_assert" | "struct" | "switch"
    | "thread_local" | "true" | "typedef" | "typeof" | "typeof_unqual" | "union" | "unsigned"
    | "void" | "volatile" | "while" | "_Alignas" | "_Alignof" | "_Atomic" | "_BitInt" | "_Bool"
    | "_Complex" | "_Decimal128" | "_Decimal32" | "_Decimal64" | "_Generic" | "_Imaginary"
    | "_Noreturn" | "_Static_assert" | "_Thread_local" => Token::Keyword,
    r"{first}{later}*" => Token::Name,
    r"{first}({s}{later})*" => spliced_word(lex.text()),

    // A preprocessing number, which covers every base and suffix.
    r"(\.{s})?[0-9]({s}('?[0-9A-Za-z_]|\.|[eEpP]{s}[+-]))*" => Token::Number,
    r"{prefix}'([^'\\\r\n]|{escape})+'" => Token::Char,
    r#"{string}""# => Token::String,
    string => Err("this string is never closed"),
    r"/{s}\*" => { lex.input(usize::MAX); Err("this comment is never closed") }

    r"[-+*/%^!&|=<>]({s}=)?" | r"(<{s}<|>{s}>)({s}=)?" | r"[.,;:#?~(){}\[\]]"
    | r"\+{s}\+|-{s}[->]|&{s}&|\|{s}\||#{s}#|:{s}:|\.{s}\.{s}\."
    | r"<{s}[:%]|[:%]{s}>|%{s}:({s}%{s}:)?" => Token::Punctuation,

    // The line break of a splice is never part of this match, so it starts no directive.
    r"[ \t\x0B\x0C\r\n]*\n{blank}*" / hash => lex.switch(Margin),
    <Margin> {
        r"{hash}{blank}*(include|include_next|embed)" => { lex.switch(Include); Token::Directive }
        r"{hash}{blank}*(error|warning)" => { lex.switch(Diagnostic); Token::Directive }
        r"{hash}({blank}*[a-z_]+)?" => { lex.switch(Initial); Token::Directive }
    }
    <Include> r"<[^>\r\n]*>" => { lex.switch(Initial); Token::Header }
    <Diagnostic> r"[^\s/]([^\r\n/]|/[^*/\r\n]|{splice})*" => { lex.switch(Initial); Token::Message }
    <Margin, Include, Diagnostic> {
        r"{blank}+" => (),
        _ => { lex.unput(1); lex.switch(Initial) }
    }
}

/// A word with a splice in it may still be a key word.
fn spliced_word(text: &str) -> Token {
    let word = text.replace("\\\r\n", "").replace("\\\n", "");
    Lexer::new().tokens(&word).flatten().next().unwrap_or(Token::Name)
}
