//! PHP 8: HTML around code, strings with code inside them, and heredocs.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// A piece of what stands outside the tags.
    Html,
    OpenTag,
    CloseTag,
    Comment,
    Keyword,
    Name,
    Variable,
    /// `->name`, where even a key word is a name.
    Member,
    Integer,
    Float,
    /// A whole string, in single quotes or without `$` and `{`.
    String,
    /// Any other string up to its first `$` or `{`, or the start of a command or a heredoc.
    OpenString,
    /// A piece of its literal text.
    Text,
    CloseString,
    Operator,
}

lexlane::lexer! {
    pub struct Php {
        /// The labels of the open heredocs. They nest, by way of `{$..}`.
        labels: Vec<String> = Vec::new(),
    }
    type Token = Token;

    // `Initial` is HTML. `Embedded` is the code inside a string, which ends at its `}`.
    exclusive Code, Embedded, Quoted, Shell, Heredoc, Nowdoc;
    let name = r"[A-Za-z_[^\x00-\x7F]][0-9A-Za-z_[^\x00-\x7F]]*";
    let digits = r"[0-9]+(_[0-9]+)*";
    let exponent = r"[eE][+-]?{digits}";
    let newline = r"\r\n?|\n";
    let quoted = r#"[^"\\${]|\\(?s:.)"#;
    // A line comment ends before `?>`, and `#[` starts an attribute instead.
    let questions = r"\?+[^>?\r\n]";
    let remark = r"(//|#([^\[?\r\n]|{questions}))([^?\r\n]|{questions})*|#";

    pre { self.labels.clear() }

    r"<\?(?i-u:php)([ \t]|{newline})" | "<?=" => { lex.switch(Code); Token::OpenTag }
    r"<\?(?i-u:php)\z" => Token::OpenTag,
    // A piece ends before each `<`. Reading on would mean backing up at each tag of PHP's own.
    r"[^<]+|<[^<?][^<]*" | '<' => Token::Html,

    <Code> r"\?>{newline}?" => { lex.switch(Initial); Token::CloseTag }
    <Embedded> '{' => { lex.begin(Embedded); Token::Operator }
    <Embedded> '}' => { lex.end(); Token::Operator }
    <Code> r"[{}]" => Token::Operator,

    <Code, Embedded> {
        r"[ \t\r\n]+" => (),
        remark | r"/\*([^*]|\*+[^*/])*\*+/" => Token::Comment,
        r"{remark}\?+" / !'>' => Token::Comment,
        r"/\*([^*]|\*+[^*/])*\**" => Err("this comment is never closed"),

        r"(?xi-u) abstract | and | array | as | break | callable | case | catch | class | clone
            | const | continue | declare | default | die | do | echo | else | elseif | empty
            | end(declare|for|foreach|if|switch|while) | eval | exit | extends | final | finally
            | fn | for | foreach | function | global | goto | if | implements | include(_once)?
            | instanceof | insteadof | interface | isset | list | match | namespace | new | or
            | print | private | protected | public | readonly | require(_once)? | return | static
            | switch | throw | trait | try | unset | use | var | while | xor | yield"
            => Token::Keyword,
        r"\\?{name}(\\{name})*" => Token::Name,
        r"\${name}" => Token::Variable,
        r"\??->{name}" => Token::Member,

        digits | r"0[xX][0-9a-fA-F_]+|0[bB][01_]+|0[oO][0-7_]+" => Token::Integer,
        r"({digits}\.{digits}?|\.{digits}){exponent}?|{digits}{exponent}" => Token::Float,

        r"[-+*/%.^&|<>]=?|[=!]={0,2}|(\*\*|<<|>>|\?\?)=?" | r"[()\[\],;:?@~$\\]" | r"\??->"
        | "++" | "--" | "&&" | "||" | "=>" | "::" | "<>" | "<=>" | "..." | "#[" => Token::Operator,

        r"[bB]?'([^'\\]|\\(?s:.))*'" | r#"[bB]?"{quoted}*""# => Token::String,
        r"[bB]?'([^'\\]|\\(?s:.))*" => Err("this string is never closed"),
        r#"[bB]?"{quoted}*"# => { lex.begin(Quoted); Token::OpenString }
        '`' => { lex.begin(Shell); Token::OpenString }
        r"[bB]?<<<[ \t]*(?<label>{name})" | r#"[bB]?<<<[ \t]*"(?<label>{name})""# / newline => {
            self.labels.push(label.to_owned());
            lex.begin(Heredoc);
            Token::OpenString
        }
        r"[bB]?<<<[ \t]*'(?<label>{name})'" / newline => {
            self.labels.push(label.to_owned());
            lex.begin(Nowdoc);
            Token::OpenString
        }
    }

    <Quoted> '"' => { lex.end(); Token::CloseString }
    <Shell> '`' => { lex.end(); Token::CloseString }
    <Heredoc, Nowdoc> r"{newline}[ \t]*{name}" => {
        let label = lex.text().trim_ascii_start();
        if self.labels.pop_if(|open| open == label).is_some() {
            lex.end();
            Token::CloseString
        } else {
            Token::Text
        }
    }
    <Quoted, Shell, Heredoc> {
        r"\${name}(\??->{name}|\[-?\$?[0-9A-Za-z_]+\])?" => Token::Variable,
        "${" => { lex.begin(Embedded); Token::Operator }
        '{' / '$' => { lex.begin(Embedded); Token::Operator }
    }
    <Quoted> r"{quoted}+" | _ => Token::Text,
    <Shell> r"([^`\\${]|\\(?s:.))+" | _ => Token::Text,
    <Heredoc> r"([^\r\n\\${]|\\[^\r\n])+" | newline | _ => Token::Text,
    <Nowdoc> r"[^\r\n]+" | newline | _ => Token::Text,
}
