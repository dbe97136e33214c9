//! Writes the characters of an edge as a class that a person can read.

use regex_syntax::hir::HirKind;

use crate::grammar::class_ranges;

type Ranges = Vec<(u32, u32)>;

/// The classes whose hundreds of ranges are known by a name.
const NAMED: [&str; 9] = [
    r"\w",
    r"\d",
    r"\s",
    r"\p{XID_Start}",
    r"\p{XID_Continue}",
    r"\p{L}",
    r"\p{Lu}",
    r"\p{Ll}",
    r"\p{Alphabetic}",
];
/// The most ranges past ASCII that are spelled out.
const MOST_RANGES: usize = 4;

pub struct Namer {
    is_text: bool,
    /// The part of each named class that is past ASCII.
    named: Vec<(&'static str, Ranges)>,
}

impl Namer {
    pub fn new(is_text: bool) -> Self {
        let past_ascii = |name| match regex_syntax::parse(name).ok()?.kind() {
            HirKind::Class(class) => Some((name, split(&class_ranges(class)).1)),
            _ => None,
        };
        Self {
            is_text,
            named: NAMED.into_iter().filter(|_| is_text).filter_map(past_ascii).collect(),
        }
    }

    /// The lines of the label of `ranges`, which are in order.
    pub fn name(&self, ranges: &[(u32, u32)]) -> Vec<String> {
        let mut own = Ranges::new();
        for &(first, last) in ranges {
            match own.last_mut() {
                Some(before) if before.1 + 1 == first => before.1 = last,
                _ => own.push((first, last)),
            }
        }
        let others = self.complement(&own);
        match own.as_slice() {
            _ if others.is_empty() => vec!["any".into()],
            &[(first, last)] if first == last => vec![format!("'{}'", self.symbol(first, "'\\"))],
            [(0, _), ..] if others.len() <= own.len() => self.class("^", "and not", &others),
            _ => self.class("", "or", &own),
        }
    }

    fn complement(&self, ranges: &[(u32, u32)]) -> Ranges {
        let starts = [0].into_iter().chain(ranges.iter().map(|range| range.1 + 1));
        let end = if self.is_text { 0x11_0000 } else { 256 };
        let ends = ranges.iter().map(|range| range.0).chain([end]);
        starts
            .zip(ends)
            .filter(|(start, end)| start < end)
            .map(|(start, end)| (start, end - 1))
            .collect()
    }

    fn class(&self, sign: &str, joint: &str, ranges: &[(u32, u32)]) -> Vec<String> {
        let spell = |ranges: &[(u32, u32)]| {
            let symbol = |code| self.symbol(code, r"\[]^-");
            let range = |&(first, last): &(u32, u32)| match last - first {
                0 => symbol(first),
                1 => symbol(first) + &symbol(last),
                _ => format!("{}-{}", symbol(first), symbol(last)),
            };
            format!("[{sign}{}]", ranges.iter().map(range).collect::<String>())
        };
        let (ascii, rest) = split(ranges);
        if !self.is_text || rest.len() <= MOST_RANGES {
            return vec![spell(ranges)];
        }
        let rest = match self.named.iter().find(|named| named.1 == rest) {
            Some((name, _)) => format!("{name} past ASCII"),
            None => format!("{} ranges past ASCII", rest.len()),
        };
        if ascii.is_empty() && sign.is_empty() {
            return vec![rest];
        }
        vec![if ascii.is_empty() { "any".into() } else { spell(&ascii) }, format!("{joint} {rest}")]
    }

    fn symbol(&self, code: u32, special: &str) -> String {
        match char::from_u32(code) {
            Some(c) if special.contains(c) => format!(r"\{c}"),
            Some(c @ ('\t' | '\n' | '\r')) => c.escape_default().to_string(),
            Some(c @ ' '..='~') => c.into(),
            Some(c) if self.is_text && c.is_alphanumeric() => c.into(),
            _ if code < 256 => format!(r"\x{code:02X}"),
            _ => format!(r"\u{{{code:X}}}"),
        }
    }
}

/// The ASCII part of `ranges`, and the rest.
fn split(ranges: &[(u32, u32)]) -> (Ranges, Ranges) {
    let ascii =
        ranges.iter().filter(|range| range.0 < 128).map(|range| (range.0, range.1.min(127)));
    let rest =
        ranges.iter().filter(|range| range.1 >= 128).map(|range| (range.0.max(128), range.1));
    (ascii.collect(), rest.collect())
}
