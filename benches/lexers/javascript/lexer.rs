// JavaScript. The token before a `/` tells a regular expression from a division.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Name,
    PrivateName,
    Keyword,
    Number,
    BigInt,
    String,
    Regex,
    Template,
    TemplateHead,
    TemplateMiddle,
    TemplateTail,
    Punctuation,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Token {
    kind: Kind,
    /// A parser needs this to insert semicolons.
    starts_line: bool,
}

lexlane::lexer! {
    #[derive(Clone)]
    pub struct Scanner {
        after_line_end: bool = false,
        regex_allowed: bool = true,
        /// The last token was `if`, `while`, `for` or `with`, so a statement follows its `(..)`.
        after_control: bool = false,
        /// A key word after a dot is the name of a property.
        after_dot: bool = false,
        /// `after_control` at each open parenthesis.
        parentheses: Vec<bool> = Vec::new(),
    }
    type Token = Token;
    inclusive Substitution, Brace;

    let escape = r"\\u([0-9a-fA-F]{4}|\{[0-9a-fA-F]+\})";
    let name = r"([\p{ID_Start}$_]|{escape})([\p{ID_Continue}$\u{200C}\u{200D}]|{escape})*";
    let line_end = r"[\n\r\u{2028}\u{2029}]";
    let in_line = r"[^\n\r\u{2028}\u{2029}]";
    let digits = r"[0-9](_?[0-9])*";
    let radix = r"0[xX][0-9a-fA-F](_?[0-9a-fA-F])*|0[oO][0-7](_?[0-7])*|0[bB][01](_?[01])*";
    let number = r"({digits}(\.{digits}?)?|\.{digits})([eE][+-]?{digits})?|{radix}";
    let template = r"([^`$\\]|\\(?s:.)|\$+([^`$\\{]|\\(?s:.)))*\$*";
    let class = r"\[([^\]\\\n\r\u{2028}\u{2029}]|\\{in_line})*\]";
    let regex_char = r"[^\\/\[\n\r\u{2028}\u{2029}]|\\{in_line}|{class}";

    r"\A#!{in_line}*" | r"//{in_line}*" => (),
    r"[\t\v\f\u{FEFF}\p{Zs}]+" => (),
    line_end => self.after_line_end = true,
    r"/\*(?s:.)*?\*/" => if lex.text().contains(['\n', '\r', '\u{2028}', '\u{2029}']) {
        self.after_line_end = true
    },
    "/*" => Err("unterminated comment"),

    "if" | "while" | "for" | "with" => {
        let is_property = self.after_dot;
        let token = self.token(Kind::Keyword, !is_property);
        self.after_control = !is_property;
        token
    }
    "return" | "typeof" | "instanceof" | "in" | "of" | "new" | "delete" | "void" | "throw" | "case"
    | "do" | "else" | "yield" | "await" | "default" | "extends"
        => self.token(Kind::Keyword, !self.after_dot),
    name => self.token(Kind::Name, false),
    r"#{name}" => self.token(Kind::PrivateName, false),
    number => self.token(Kind::Number, false),
    r"({digits}|{radix})n" => self.token(Kind::BigInt, false),
    r#""([^"\\\n\r]|\\\r\n|\\(?s:.))*""# | r"'([^'\\\n\r]|\\\r\n|\\(?s:.))*'"
        => self.token(Kind::String, false),
    r"/([^*\\/\[\n\r\u{2028}\u{2029}]|\\{in_line}|{class}){regex_char}*/[\p{ID_Continue}$]*"
        if self.regex_allowed => self.token(Kind::Regex, false),

    r"`{template}`" => self.token(Kind::Template, false),
    r"`{template}\$\{" => { lex.begin(Substitution); self.token(Kind::TemplateHead, true) }
    <Substitution> r"\}{template}\$\{" => self.token(Kind::TemplateMiddle, true),
    <Substitution> r"\}{template}`" => { lex.end(); self.token(Kind::TemplateTail, false) }
    '{' => { lex.begin(Brace); self.token(Kind::Punctuation, true) }
    <Brace> '}' => { lex.end(); self.token(Kind::Punctuation, true) }

    '(' => { self.parentheses.push(self.after_control); self.token(Kind::Punctuation, true) }
    ')' => {
        let ends_control = self.parentheses.pop().unwrap_or(false);
        self.token(Kind::Punctuation, ends_control)
    }
    ']' | "++" | "--" => self.token(Kind::Punctuation, false),
    '.' => self.dot(),
    "?." / !r"[0-9]" => self.dot(),
    r"\.\.\.|[\[;,~?:@]|=>|[=!]={0,2}|(<<|>>>?|\*\*|&&|\|\||\?\?)=?|[<>+\-*/%&|^]=?"
        => self.token(Kind::Punctuation, true),
}

impl Scanner {
    fn token(&mut self, kind: Kind, regex_allowed: bool) -> Token {
        (self.regex_allowed, self.after_control, self.after_dot) = (regex_allowed, false, false);
        Token { kind, starts_line: std::mem::take(&mut self.after_line_end) }
    }

    fn dot(&mut self) -> Token {
        let token = self.token(Kind::Punctuation, false);
        self.after_dot = true;
        token
    }
}

pub fn list(text: &str) -> Vec<String> {
    let tokens = Scanner::new().tokens(text).spanned();
    comparable(text, tokens.map(|(token, span)| (span, token.unwrap().starts_line)))
}
