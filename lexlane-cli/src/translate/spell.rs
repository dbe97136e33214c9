//! Spells a [`Regex`] as a pattern of a `lexer!` for bytes. A regex that this writes is ASCII.

use regex_syntax::hir::ClassBytes;

use crate::lexer::Pattern;
use crate::regex::{Regex, class, complement, in_both_cases};
use crate::syntax::File;

/// flex's `^`. Without `(?-R)`, a line would also start after a lone `\r`.
const LINE_START: &str = "(?-R)^";

pub struct Speller<'a> {
    pub file: &'a File,
    /// The Rust name of each of the file's definitions.
    pub names: Vec<String>,
}

/// How tightly the place of a regex binds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Within {
    Alternation,
    Concat,
    Repeat,
}

impl Speller<'_> {
    pub fn pattern(&self, regex: &Regex, starts_line: bool) -> Pattern {
        let regex = self.resolve(regex);
        match regex {
            _ if starts_line => {
                Pattern::Regex(LINE_START.to_string() + &self.spell(regex, Within::Concat))
            }
            Regex::Named { definition, .. } => Pattern::Name(self.names[*definition].clone()),
            Regex::Literal { bytes, ignore_case }
                if self.case_flag(bytes, *ignore_case).is_none() =>
            {
                Pattern::Literal(bytes.clone())
            }
            _ => Pattern::Regex(self.spell(regex, Within::Alternation)),
        }
    }

    /// `regex`, or its expansion if it is a name that means something else there than by itself.
    fn resolve<'r>(&self, mut regex: &'r Regex) -> &'r Regex {
        while let Regex::Named { definition, sub } = regex
            && self.file.definitions[*definition].regex.as_ref() != Some(sub)
        {
            regex = sub;
        }
        regex
    }

    /// The flag that a literal needs, if its letters do not match as the lexer's do.
    fn case_flag(&self, bytes: &[u8], ignore_case: bool) -> Option<&'static str> {
        let differs = ignore_case != self.file.options.ignore_case;
        (differs && bytes.iter().any(u8::is_ascii_alphabetic)).then_some(if ignore_case {
            "i"
        } else {
            "-i"
        })
    }

    fn spell(&self, regex: &Regex, within: Within) -> String {
        let (text, fits) = match self.resolve(regex) {
            Regex::Named { definition, .. } => (format!("{{{}}}", self.names[*definition]), true),
            Regex::Class(members) => (self.class(members), true),
            Regex::Literal { bytes, ignore_case } => {
                let text: String =
                    bytes.iter().map(|&byte| escape(byte, br"\.+*?()|[]{}^$")).collect();
                // A raw string cannot have more than 255 `#` at its ends.
                let text = text.replace("##", r"#\#");
                match self.case_flag(bytes, *ignore_case) {
                    Some(flag) => (format!("(?{flag}:{text})"), true),
                    None => {
                        (text, bytes.len() == 1 || !bytes.is_empty() && within < Within::Repeat)
                    }
                }
            }
            Regex::Concat(parts) => (
                parts.iter().map(|part| self.spell(part, Within::Concat)).collect(),
                within < Within::Repeat,
            ),
            Regex::Alternation(branches) => {
                let branches: Vec<_> =
                    branches.iter().map(|branch| self.spell(branch, Within::Alternation)).collect();
                (branches.join("|"), within == Within::Alternation)
            }
            // A repeat of a repeat needs a group, or `a+?` would be lazy.
            Regex::Repeat { sub, min, max } => {
                (self.spell(sub, Within::Repeat) + &counts(*min, *max), within < Within::Repeat)
            }
        };
        if fits { text } else { format!("({text})") }
    }

    fn class(&self, members: &ClassBytes) -> String {
        let others = complement(members.clone());
        if others.ranges().is_empty() {
            return "(?s:.)".into();
        } else if others == class([(b'\n', b'\n')]) {
            return ".".into();
        }
        let (listed, left_out) = (list(members), list(&others));
        let is_negated = listed.is_empty() || left_out.len() < listed.len();
        let text = if is_negated { format!("[^{left_out}]") } else { format!("[{listed}]") };
        let is_one_case =
            self.file.options.ignore_case && in_both_cases(members.clone()) != *members;
        if is_one_case { format!("(?-i:{text})") } else { text }
    }
}

fn counts(min: u32, max: Option<u32>) -> String {
    match (min, max) {
        (0, None) => "*".into(),
        (1, None) => "+".into(),
        (0, Some(1)) => "?".into(),
        (_, None) => format!("{{{min},}}"),
        (_, Some(max)) if max == min => format!("{{{min}}}"),
        (_, Some(max)) => format!("{{{min},{max}}}"),
    }
}

/// The members of a class as people list them: letters, digits, and then signs one by one.
fn list(members: &ClassBytes) -> String {
    const LONGEST_LISTED: usize = 40;
    let kind = |byte: u8| match byte {
        b'A'..=b'Z' => 0,
        b'a'..=b'z' => 1,
        b'0'..=b'9' => 2,
        b' '..=b'~' => 3,
        _ => 4,
    };
    let mut runs: Vec<(usize, Vec<u8>)> = Vec::new();
    for range in members.ranges() {
        let bytes: Vec<_> = (range.start()..=range.end()).collect();
        let is_together =
            |&a: &u8, &b: &u8| range.len() > LONGEST_LISTED || kind(a) == kind(b) && kind(a) != 3;
        runs.extend(bytes.chunk_by(is_together).map(|run| (kind(run[0]), run.to_vec())));
    }
    runs.sort();
    let member = |&byte: &u8| escape(byte, br"\[]^-");
    let spell = |(_, run): &(usize, Vec<u8>)| match &run[..] {
        [first, _, _, .., last] => format!("{}-{}", member(first), member(last)),
        _ => run.iter().map(member).collect(),
    };
    runs.iter().map(spell).collect()
}

/// `byte` in a regex, at a place where the `special` ones have a meaning.
fn escape(byte: u8, special: &[u8]) -> String {
    match byte {
        _ if special.contains(&byte) => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).into(),
        b'\t'..=b'\r' => format!("\\{}", char::from(b"tnvfr"[usize::from(byte - b'\t')])),
        _ => format!("\\x{byte:02X}"),
    }
}
