//! Draws flex files as text, with each form that flex's syntax has.

use crate::naive::random::Random;

const CHARACTERS: [&str; 36] = [
    "a", "a", "a", "b", "b", "c", "A", "B", "0", "-", "#", "&", "~", "]", "'", ">", "é", "\\n",
    "\\n", "\\r", "\\t", "\\b", "\\d", "\\<", "\\ ", "\\\\", "\\\"", "\\.", "\\$", "\\/", "\\141",
    "\\0", "\\400", "\\x42", "\\xff", "\\8",
];
/// These are operators elsewhere, or at another place.
const LITERAL_IN_THE_MIDDLE: [&str; 4] = ["a^", "$a", "a<", "a%"];
const QUOTED: [&str; 10] =
    ["ab", "a b", "", "[a]+", "{d0}", "\\\"", "\\n", "/*", "|", "\\x41\\102"];
const MEMBERS: [&str; 28] = [
    "a",
    "b",
    "B",
    "a-c",
    "A-C",
    "0-9",
    "0-B",
    "Z-b",
    "A-b",
    " ",
    "\\n",
    "\\r",
    "\\]",
    "\\-",
    "\\\\",
    "\"",
    "&&",
    "~~",
    "{d0}",
    "$^",
    "[.",
    "\\200-\\377",
    "[:alpha:]",
    "[:upper:]",
    "[:space:]",
    "[:punct:]",
    "[:^digit:]",
    "[:^lower:]",
];
const REPEATS: [&str; 10] = ["*", "+", "+", "?", "?", "+?", "{2}", "{1,2}", "{0,2}", "{2,}"];
/// Each hides a brace, a quote or a line end from a careless reader.
const C_ACTIONS: [&str; 10] = [
    "",
    " ;",
    " return 1;",
    " { f(\"}\"); }",
    " { f('}', '\\''); /* } */\n}",
    " {\nx   y;\n  { g(\"\\\"{\"); }\n}",
    " f(); /* {\nb */ g();",
    " %{ if (x) {\n f(); %}",
    " { } // }",
    " f(a[b[0]]);",
];
const BETWEEN_RULES: [&str; 4] = ["\n", "  /* a comment */\n", "\t/* a\nb */\n", "%{\nf();\n%}\n"];

struct Draw {
    random: Random,
    definitions: usize,
    conditions: Vec<String>,
    /// Whether `(?` and a repeat after a count are mistakes.
    is_posix: bool,
}

/// A file whose actions need not compile.
pub fn file(seed: u64) -> String {
    let mut draw = Draw::new(seed);
    let options =
        ["", "", "", "", "", "caseless", "caseless", "nodefault", "posix-compat", "lex-compat"];
    let option = draw.random.pick(&options);
    draw.is_posix = option.ends_with("compat");
    let mut text =
        format!("/* A header. */\n%top{{\n  {{ }}\n}}\n%option {option}\n%e 2000\n  int a;\n");
    text += &draw.declarations();
    for _ in 0..draw.random.between(1, 8) {
        text += &draw.rule_or_scope(2);
    }
    for (index, condition) in draw.conditions.iter().enumerate() {
        if draw.random.one_in(4) {
            text += &format!("<{condition}><<EOF>> {}\n", if index % 2 == 0 { "|" } else { ";" });
        }
    }
    text += draw.random.pick(&["zz ;\n", "zz ;\n%%\nint b;\n", "zz ;\n%%\n"]);
    if draw.random.one_in(5) { text.replace('\n', "\r\n") } else { text }
}

/// A file whose actions are only flex's calls, and whose scanner ends on every input. The tokens
/// are `T0` to `T9`, and `End` at the end of input. `prologue` is C code for its first section.
pub fn program(seed: u64, prologue: &str) -> String {
    let mut draw = Draw::new(seed);
    let option = draw.random.pick(&["", "", "caseless", "nodefault"]);
    let mut text = format!("%{{\n{prologue}%}}\n%option noyywrap stack {option}\n");
    text += &draw.declarations();
    // One of the two, since flex's `^` is not reliable after `yyless`.
    let anchor = if draw.random.one_in(2) { "^" } else { "" };
    for number in 0..10 {
        text += &draw.acting_rule(number, anchor);
    }
    for (index, condition) in draw.conditions.iter().enumerate().rev() {
        let endings = ["return End;", "yyterminate();", "BEGIN(INITIAL);"];
        if draw.random.one_in(3) {
            text += &format!(
                "<{condition}><<EOF>> {}\n",
                draw.random.pick(&endings[..2 + index.min(1)])
            );
        }
    }
    text + "zz return T0;\n"
}

impl Draw {
    fn new(seed: u64) -> Self {
        Self {
            random: Random(seed),
            definitions: 0,
            conditions: vec!["INITIAL".into()],
            is_posix: false,
        }
    }

    fn declarations(&mut self) -> String {
        let mut text = String::new();
        for name in &["IN_A", "in_a", "Some"][..self.random.below(4)] {
            text += &format!("{} {name}\n", self.random.pick(&["%x", "%x", "%s", "%Start"]));
            self.conditions.push(name.to_string());
        }
        for _ in 0..self.random.below(4) {
            let pattern = self.alternation(1, "");
            let end = match self.random.below(8) {
                // A definition that ends in `$`, even an escaped one, gets no parentheses.
                0 => "\\$",
                _ if self.is_posix || pattern.ends_with(' ') => "a",
                _ => "",
            };
            text += &format!("d{} {pattern}{end}\n", self.definitions);
            self.definitions += 1;
        }
        text + "anchored ^a|b\nended a|b$\n%%\n"
    }

    fn prefix(&mut self) -> String {
        let [first, second] = [(); 2].map(|()| self.random.pick(&self.conditions));
        self.random.pick(&["<*>".into(), format!("<{first}>"), format!("<{first},{second}>")])
    }

    fn rule_or_scope(&mut self, depth: usize) -> String {
        let text = match self.random.below(8) {
            0 if depth > 0 => {
                let rules: String = (0..self.random.between(1, 3))
                    .map(|_| format!("  {}", self.rule_or_scope(depth - 1)))
                    .collect();
                format!(
                    "{}{}\n{rules}}}\n",
                    self.prefix(),
                    self.random.pick(&["{", "\n{", "{ /* why */"])
                )
            }
            1 | 2 => self.rule(&[" |", "\t| /* as below */"]) + &self.rule(&C_ACTIONS),
            _ => self.rule(&C_ACTIONS),
        };
        text + if self.random.one_in(5) { self.random.pick(&BETWEEN_RULES) } else { "" }
    }

    fn rule(&mut self, actions: &[&str]) -> String {
        let prefix = if self.random.one_in(2) { self.prefix() } else { String::new() };
        format!("{prefix}{}{}\n", self.pattern(), self.random.pick(actions))
    }

    fn acting_rule(&mut self, number: usize, anchor: &str) -> String {
        let from = self.random.below(self.conditions.len());
        let prefix = self.random.pick(&[
            String::new(),
            "<*>".into(),
            format!("<{}>", self.conditions[from]),
        ]);
        let (first, target) =
            (self.random.pick(&["a", "b", "c", "[ab]", "\\n"]), self.random.pick(&self.conditions));
        let rest = self.random.pick(&["", "", "b?", "a+", "[a-c]*", "(ab|c)", "\\n?"]).to_string();
        let rest = if self.random.one_in(3) { self.series(1, "") } else { rest };
        let context = self.random.pick(&["", "", "", "", "$", "/a", "/[bc]a"]);
        let token = self.random.pick(&[
            String::new(),
            format!("return T{number};"),
            format!("return (T{number});"),
        ]);
        let echo = self.random.pick(&["", "ECHO; "]);
        let anchor_here = if self.random.one_in(4) { anchor } else { "" };
        let later = self.conditions.get(from + 1);
        let call = match (self.random.below(12), later) {
            (0, _) => format!("BEGIN({target});"),
            (1 | 2, _) => format!("yy_push_state({target});"),
            (3, _) if from > 0 => {
                return format!("<{}>{first} yy_pop_state();\n", self.conditions[from]);
            }
            (4, _) => "yymore();".into(),
            (5 | 6, _) => {
                return format!(
                    "{prefix}{anchor_here}{first}{rest}{context} {{ ECHO; REJECT; }}\n"
                );
            }
            (7, _) if anchor.is_empty() => "yyless(1);".into(),
            (8, _) if anchor.is_empty() => {
                return format!(
                    "{prefix}{first}[a-c]{rest} {{ yyless(yyleng - 1); {echo}{token} }}\n"
                );
            }
            // These take no text, so they only ever lead to a later condition.
            (9, Some(later)) if anchor.is_empty() => {
                return format!(
                    "<{}>{first}{rest} {{ yyless(0); BEGIN {later}; }}\n",
                    self.conditions[from]
                );
            }
            (10, Some(later)) => {
                return format!(
                    "<{}>{anchor_here}c*/[ab] {{ BEGIN {later}; {echo}{token} }}\n",
                    self.conditions[from]
                );
            }
            (11, _) => return format!("{prefix}{first}cc{first} yyterminate();\n"),
            _ => String::new(),
        };
        format!("{prefix}{anchor_here}{first}{rest}{context} {{ {call} {echo}{token} }}\n")
    }

    fn pattern(&mut self) -> String {
        let (anchor, head) =
            (if self.random.one_in(6) { "^" } else { "" }, self.alternation(2, ""));
        match self.random.below(20) {
            0 => format!("{{anchored}}{head}"),
            1 => format!("{anchor}{head}{{ended}}"),
            2 | 3 => format!("{anchor}{head}$"),
            4..8 => format!("{anchor}{head}/{}", self.alternation(1, "")),
            _ => format!("{anchor}{head}"),
        }
    }

    /// `gap` stands between the parts, and must mean nothing.
    fn alternation(&mut self, depth: usize, gap: &str) -> String {
        let branches: Vec<_> =
            (0..self.random.pick(&[1, 1, 1, 2, 3])).map(|_| self.series(depth, gap)).collect();
        branches.join(&format!("{gap}|{gap}"))
    }

    fn series(&mut self, depth: usize, gap: &str) -> String {
        let part = |draw: &mut Self| {
            let repeat = if draw.random.one_in(4) { draw.random.pick(&REPEATS) } else { "" };
            draw.operand(depth, gap) + gap + repeat
        };
        (0..self.random.between(1, 3)).map(|_| part(self)).collect()
    }

    fn operand(&mut self, depth: usize, gap: &str) -> String {
        match self.random.below(16) {
            0 => ".".into(),
            1 => format!("\"{}\"", self.random.pick(&QUOTED)),
            2 | 3 => self.class(),
            4 => format!(
                "{}{gap}{}{}",
                self.class(),
                self.random.pick(&["{-}", "{+}"]),
                self.class()
            ),
            5 | 6 if self.definitions > 0 => {
                format!("{{d{}}}", self.random.below(self.definitions))
            }
            7 if depth > 0 => format!("({})", self.alternation(depth - 1, gap)),
            8 if depth > 0 && !self.is_posix => {
                let (flags, gap) = self.random.pick(&[
                    ("i", gap),
                    ("-i", gap),
                    ("s", gap),
                    ("is-x", ""),
                    ("x", " "),
                    ("x", " /* | */ "),
                ]);
                format!("(?{flags}:{})", self.alternation(depth - 1, gap))
            }
            9 if !self.is_posix => "a(?# a | b )".into(),
            10 => self.random.pick(&LITERAL_IN_THE_MIDDLE).into(),
            _ => self.random.pick(&CHARACTERS).into(),
        }
    }

    fn class(&mut self) -> String {
        let first = self.random.pick(&["", "", "", "^", "^", "]", "-", "^]", "^-"]);
        let members: String =
            (0..self.random.between(1, 3)).map(|_| self.random.pick(&MEMBERS)).collect();
        format!("[{first}{members}{}]", self.random.pick(&["", "", "", "-"]))
    }
}
