//! Draws regexes and inputs.

/// A seeded source of choices.
pub struct Draw(pub u64);

const CHARACTERS: [&str; 9] = ["a", "a", "b", "K", "é", "😀", " ", "\n", "\r"];
const CLASSES: [&str; 9] =
    [".", "(?s:.)", "[^a]", "[a-cé]", r"(?-u:\w)", r"\s", "(?i:k)", r"[^\n]", r"(?R:.)"];
const ASSERTIONS: [&str; 11] = [
    r"\A",
    r"\z",
    "(?m:^)",
    "(?m:$)",
    "(?mR:^)",
    "(?mR:$)",
    r"(?-u:\b)",
    r"(?-u:\B)",
    r"(?-u:\b{start})",
    r"(?-u:\b{end-half})",
    r"\b",
];
const REPEATS: [&str; 12] =
    ["*", "*", "+", "+", "?", "{2}", "{0,2}", "{2,3}", "{2,}", "*?", "+?", "{1,2}?"];

impl Draw {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    pub fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.below(choices.len())]
    }

    pub fn regex(&mut self, depth: usize) -> String {
        match self.below(if depth == 0 { 6 } else { 16 }) {
            0..3 => self.pick(&CHARACTERS).into(),
            3..5 => self.pick(&CLASSES).into(),
            5 => self.pick(&ASSERTIONS).into(),
            6..10 => self.regex(depth - 1) + &self.regex(depth - 1),
            10..12 => format!("(?:{}|{})", self.regex(depth - 1), self.regex(depth - 1)),
            _ => format!("({}){}", self.regex(depth - 1), self.pick(&REPEATS)),
        }
    }

    pub fn input(&mut self) -> String {
        (0..self.below(9)).map(|_| self.pick(&CHARACTERS)).collect()
    }
}
