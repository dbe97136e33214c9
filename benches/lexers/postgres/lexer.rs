// PostgreSQL's SQL, from the lexical rules in its manual, in the style of a flex scanner.
// scanner.l has the same rules and actions in the same order.

use std::sync::LazyLock;

enum Token {
    Keyword(u16),
    Name(String),
    UnicodeName(String),
    Text(String),
    UnicodeText(String),
    Bits(String),
    Operator(String),
    Integer(i32),
    Decimal(String),
    Parameter(i32),
    Char(u8),
    Typecast,
    DotDot,
    ColonEquals,
    Arrow,
    LessEquals,
    GreaterEquals,
    NotEquals,
}

const KEYWORDS: &[&str] = &[
    @words
];

const SLOTS: usize = 2048;

/// The number and the length of each key word, in a hash table with linear probing.
static KEYWORD_SLOTS: LazyLock<[(u16, u16); SLOTS]> = LazyLock::new(|| {
    let mut slots = [(0, 0); SLOTS];
    for (number, word) in (0..).zip(KEYWORDS) {
        let mut slot = fnv(word);
        while slots[slot].1 != 0 {
            slot = (slot + 1) % SLOTS;
        }
        slots[slot] = (number, word.len() as u16);
    }
    slots
});

fn fnv(text: &str) -> usize {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    text.bytes().fold(0xCBF2_9CE4_8422_2325, step) as usize % SLOTS
}

/// Lowers the word into a buffer, so that a key word allocates nothing.
fn word(text: &str, lowered: &mut String) -> Token {
    lowered.clear();
    lowered.push_str(text);
    lowered.make_ascii_lowercase();
    let (slots, mut slot) = (&*KEYWORD_SLOTS, fnv(lowered));
    while let (number, len @ 1..) = slots[slot] {
        if usize::from(len) == text.len() && KEYWORDS[usize::from(number)] == lowered {
            return Token::Keyword(number);
        }
        slot = (slot + 1) % SLOTS;
    }
    Token::Name(lowered.as_str().to_owned())
}

/// An operator ends before a comment. It ends in `+` or `-` only if it has a character that the
/// standard's operators lack, so that `a*-1` needs no space.
fn operator_len(text: &[u8]) -> usize {
    let comment = text.windows(2).position(|pair| pair == b"--" || pair == b"/*");
    let mut len = comment.unwrap_or(text.len());
    if !text[..len].iter().any(|byte| b"~!@#%^&|`?".contains(byte)) {
        while len > 1 && matches!(text[len - 1], b'+' | b'-') {
            len -= 1;
        }
    }
    len
}

fn operator(text: &str) -> Token {
    match text.as_bytes() {
        &[byte @ (b'+' | b'-' | b'*' | b'/' | b'%' | b'^' | b'<' | b'>' | b'=')] => Token::Char(byte),
        b"=>" => Token::Arrow,
        b"<=" => Token::LessEquals,
        b">=" => Token::GreaterEquals,
        b"<>" => Token::NotEquals,
        _ => Token::Operator(text.to_owned()),
    }
}

fn integer(text: &str) -> Token {
    text.parse().map_or_else(|_| Token::Decimal(text.to_owned()), Token::Integer)
}

lexlane::lexer! {
    struct Scanner {
        /// The value of the string or the quoted name that is open.
        literal: String = String::new(),
        /// Where the token in `literal` starts.
        start: usize = 0,
        /// The condition of the string that may go on after its closing quote.
        resume: ScannerCondition = ScannerCondition::Initial,
        comment_depth: u32 = 0,
        dollar_tag: String = String::new(),
        high_surrogate: u32 = 0,
        /// The setting `standard_conforming_strings`.
        standard_strings: bool = true,
    }
    type Token = (usize, Token);

    exclusive Comment, BitString, HexString, PlainString, EscapeString, UnicodeString;
    exclusive AfterQuote, LowSurrogate, DollarString, QuotedName;

    let space = r"[ \t\n\r\x0C]";
    let line_comment = r"--[^\n\r]*";
    let continuation = r"[ \t\x0C]*{line_comment}?[\n\r]({space}|{line_comment}[\n\r])*'";
    let letter = r"[A-Za-z_[:^ascii:]]";
    let tag = r"{letter}({letter}|[0-9])*";
    let operator_char = r"[-~!@#^\&|`?+*/%<>=]";
    let decimal = r"[0-9]*\.[0-9]+|[0-9]+\.[0-9]*";
    let unicode_escape = r"\\(u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8})";

    r"{space}+" | line_comment => (),

    r"/\*{operator_char}*" => { self.comment_depth = 0; lex.less(2); lex.switch(Comment) }
    <Comment> {
        r"/\*{operator_char}*" => { self.comment_depth += 1; lex.less(2) }
        r"\*+/" => if self.comment_depth == 0 { lex.switch(Initial) } else { self.comment_depth -= 1 },
        r"[^*/]+" | r"\*+" | "/" => (),
    }

    r"[bB]'" => { self.open(lex.span().start); self.literal.push('b'); lex.switch(BitString) }
    r"[xX]'" => { self.open(lex.span().start); self.literal.push('x'); lex.switch(HexString) }
    r"[nN]'" => { lex.less(1); (lex.span().start, word("nchar", &mut self.literal)) }
    "'" => {
        self.open(lex.span().start);
        if self.standard_strings { lex.switch(PlainString) } else { lex.switch(EscapeString) }
    }
    r"[eE]'" => { self.open(lex.span().start); lex.switch(EscapeString) }
    r"[uU]&'" => { self.open(lex.span().start); lex.switch(UnicodeString) }

    <BitString, HexString, PlainString, EscapeString, UnicodeString> "'" => {
        self.resume = lex.condition();
        lex.switch(AfterQuote)
    }
    <PlainString, EscapeString, UnicodeString> "''" => self.literal.push('\''),
    <BitString, HexString, PlainString, UnicodeString> r"[^']+" => self.literal.push_str(lex.text()),

    // Two strings with only a line break between them are one.
    <AfterQuote> {
        continuation => lex.switch(self.resume),
        _ => { lex.less(0); lex.switch(Initial); self.string() }
        eof => { lex.switch(Initial); self.string() }
    }

    <EscapeString> {
        r"[^\\']+" => self.literal.push_str(lex.text()),
        unicode_escape => {
            let code = u32::from_str_radix(&lex.text()[2..], 16)?;
            if (0xD800..0xDC00).contains(&code) {
                self.high_surrogate = code;
                lex.switch(LowSurrogate);
            } else {
                self.push_code(code)?;
            }
        }
        r"\\[uU]" => Err("invalid Unicode escape"),
        r"\\[0-7]{1,3}" => self.push_code(u32::from_str_radix(&lex.text()[1..], 8)?)?,
        r"\\x[0-9A-Fa-f]{1,2}" => self.push_code(u32::from_str_radix(&lex.text()[2..], 16)?)?,
        r"\\(?s:.)" => self.literal.push_str(match &lex.text()[1..] {
            "b" => "\x08",
            "f" => "\x0C",
            "n" => "\n",
            "r" => "\r",
            "t" => "\t",
            other => other,
        }),
    }
    <LowSurrogate> {
        r"\\(u|U0000)[dD][c-fC-F][0-9A-Fa-f]{2}" => {
            let low = u32::from_str_radix(&lex.text()[2..], 16)?;
            self.push_code(0x10000 + ((self.high_surrogate & 0x3FF) << 10 | low & 0x3FF))?;
            lex.switch(EscapeString)
        }
        _ => { lex.less(0); lex.switch(EscapeString); Err("invalid surrogate pair") }
    }

    r"\${tag}?\$" => {
        self.open(lex.span().start);
        self.dollar_tag = lex.text().to_owned();
        lex.switch(DollarString)
    }
    <DollarString> {
        r"\${tag}?\$" => if lex.text() == self.dollar_tag {
            lex.switch(Initial);
            (self.start, Token::Text(self.literal.clone()))
        } else {
            // The last `$` may start the closing tag.
            let len = lex.text().len() - 1;
            self.literal.push_str(&lex.text()[..len]);
            lex.less(len)
        },
        r"[^$]+" | "$" => self.literal.push_str(lex.text()),
    }

    r#"([uU]&)?""# => {
        self.open(lex.span().start);
        self.resume = if lex.text().len() > 1 { UnicodeString } else { PlainString };
        lex.switch(QuotedName)
    }
    <QuotedName> {
        "\"" => {
            lex.switch(Initial);
            if self.literal.is_empty() {
                Err("zero-length quoted name")
            } else if self.resume == UnicodeString {
                (self.start, Token::UnicodeName(self.literal.clone()))
            } else {
                (self.start, Token::Name(self.literal.clone()))
            }
        }
        "\"\"" => self.literal.push('"'),
        r#"[^"]+"# => self.literal.push_str(lex.text()),
    }

    "::" => (lex.span().start, Token::Typecast),
    ".." => (lex.span().start, Token::DotDot),
    ":=" => (lex.span().start, Token::ColonEquals),
    "=>" => (lex.span().start, Token::Arrow),
    "<=" => (lex.span().start, Token::LessEquals),
    ">=" => (lex.span().start, Token::GreaterEquals),
    "<>" | "!=" => (lex.span().start, Token::NotEquals),
    r"[-,()\[\].;:+*/%^<>=]" => (lex.span().start, Token::Char(lex.text().as_bytes()[0])),
    r"{operator_char}+" => {
        let len = operator_len(lex.text().as_bytes());
        if len < lex.text().len() { lex.less(len) }
        (lex.span().start, operator(lex.text()))
    }

    r"\$[0-9]+" => (lex.span().start, Token::Parameter(lex.text()[1..].parse()?)),
    r"[0-9]+" => (lex.span().start, integer(lex.text())),
    // `1..10` is a range.
    r"[0-9]+\.\." => {
        let len = lex.text().len() - 2;
        lex.less(len);
        (lex.span().start, integer(lex.text()))
    }
    decimal | r"([0-9]+|{decimal})[eE][-+]?[0-9]+"
        => (lex.span().start, Token::Decimal(lex.text().to_owned())),
    r"{letter}({letter}|[0-9$])*" => (lex.span().start, word(lex.text(), &mut self.literal)),
    _ => (lex.span().start, Token::Char(lex.text().as_bytes()[0])),

    <Comment, BitString, HexString, PlainString, EscapeString, UnicodeString, LowSurrogate, DollarString, QuotedName>
        eof => Err("unterminated string, name or comment"),
}

impl Scanner {
    fn open(&mut self, start: usize) {
        self.start = start;
        self.literal.clear();
    }

    fn push_code(&mut self, code: u32) -> Result<(), &'static str> {
        self.literal.push(char::from_u32(code).ok_or("invalid code point")?);
        Ok(())
    }

    fn string(&self) -> (usize, Token) {
        let value = self.literal.clone();
        let token = match self.resume {
            ScannerCondition::BitString | ScannerCondition::HexString => Token::Bits(value),
            ScannerCondition::UnicodeString => Token::UnicodeText(value),
            _ => Token::Text(value),
        };
        (self.start, token)
    }
}

/// A parser takes one token with each call, as from `yylex`.
#[inline(never)]
fn pull<I: Iterator>(tokens: &mut I) -> Option<I::Item> {
    tokens.next()
}

pub fn run(piece: &mut Piece) -> Tally {
    use Token::*;
    let mut tally = Tally::default();
    let mut tokens = Scanner::new().tokens(piece.text);
    while let Some(token) = pull(&mut tokens) {
        let Ok((start, token)) = token else {
            tally.token(ERROR, 0..0);
            continue;
        };
        tally.token(variant_index(&token), start..start);
        match token {
            Name(text) | UnicodeName(text) | Text(text) | UnicodeText(text) | Bits(text)
            | Operator(text) | Decimal(text) => tally.text(&text),
            Keyword(number) => tally.value(number.into()),
            Integer(number) | Parameter(number) => tally.value(number as u64),
            Char(byte) => tally.value(byte.into()),
            _ => {}
        }
    }
    tally
}
