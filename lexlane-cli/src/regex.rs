//! What a flex pattern matches, free of flex's syntax and flags.

use regex_syntax::hir::{ClassBytes, ClassBytesRange};

#[derive(Clone, PartialEq)]
pub enum Regex {
    Literal {
        bytes: Vec<u8>,
        ignore_case: bool,
    },
    /// Exactly these bytes, whatever the flags were.
    Class(ClassBytes),
    Concat(Vec<Regex>),
    Alternation(Vec<Regex>),
    Repeat {
        sub: Box<Regex>,
        min: u32,
        max: Option<u32>,
    },
    /// What a definition expanded to at this place, which depends on the flags here.
    Named {
        definition: usize,
        sub: Box<Regex>,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    Start,
    End,
}

pub fn overlap(mut one: ClassBytes, other: &ClassBytes) -> bool {
    one.intersect(other);
    !one.ranges().is_empty()
}

/// The class with these ranges, each from its first byte to its last.
pub fn class(ranges: impl IntoIterator<Item = (u8, u8)>) -> ClassBytes {
    ClassBytes::new(ranges.into_iter().map(|(first, last)| ClassBytesRange::new(first, last)))
}

pub fn complement(mut class: ClassBytes) -> ClassBytes {
    class.negate();
    class
}

/// `class` with each of its letters in both cases.
pub fn in_both_cases(mut class: ClassBytes) -> ClassBytes {
    class.case_fold_simple();
    class
}

impl Regex {
    /// The concatenation of `parts`, with neighbouring literals joined.
    pub fn concat(parts: Vec<Self>) -> Self {
        let mut joined = Vec::new();
        let flat = parts.into_iter().flat_map(|part| match part {
            Self::Concat(parts) => parts,
            part => vec![part],
        });
        for part in flat {
            match (joined.last_mut(), part) {
                (
                    Some(Self::Literal { bytes, ignore_case }),
                    Self::Literal { bytes: more, ignore_case: same },
                ) if *ignore_case == same => bytes.extend(more),
                (_, part) => joined.push(part),
            }
        }
        if joined.len() == 1 { joined.remove(0) } else { Self::Concat(joined) }
    }

    fn subs(&self) -> &[Self] {
        match self {
            Self::Literal { .. } | Self::Class(_) => &[],
            Self::Concat(subs) | Self::Alternation(subs) => subs,
            Self::Repeat { sub, .. } | Self::Named { sub, .. } => std::slice::from_ref(sub),
        }
    }

    /// No match is shorter than this.
    pub fn shortest(&self) -> usize {
        let subs = || self.subs().iter().map(Self::shortest);
        match self {
            Self::Literal { bytes, .. } => bytes.len(),
            Self::Class(_) => 1,
            Self::Repeat { sub, min, .. } => sub.shortest().saturating_mul(*min as usize),
            Self::Alternation(_) => subs().min().unwrap_or_default(),
            _ => subs().fold(0, usize::saturating_add),
        }
    }

    pub fn can_be_empty(&self) -> bool {
        self.shortest() == 0
    }

    /// Whether flex takes its length to vary, which it does for any repeat or alternation.
    pub fn looks_variable(&self) -> bool {
        matches!(self, Self::Repeat { .. } | Self::Alternation(_))
            || self.subs().iter().any(Self::looks_variable)
    }

    /// The bytes that a match can have at this edge.
    pub fn bytes_at(&self, edge: Edge) -> ClassBytes {
        match self {
            Self::Literal { bytes, ignore_case } => {
                let byte = if edge == Edge::Start { bytes.first() } else { bytes.last() };
                literal_bytes(byte.into_iter(), *ignore_case)
            }
            Self::Class(class) => class.clone(),
            Self::Concat(parts) => {
                let is_required = |part: &Self| !part.can_be_empty();
                let outer = match edge {
                    Edge::Start => parts.split_inclusive(is_required).next().unwrap_or_default(),
                    Edge::End => &parts[parts.iter().rposition(is_required).unwrap_or(0)..],
                };
                union(outer.iter().map(|part| part.bytes_at(edge)))
            }
            _ => union(self.subs().iter().map(|sub| sub.bytes_at(edge))),
        }
    }

    /// The bytes that a match can hold beyond its shortest start, or more.
    pub fn optional_bytes(&self) -> ClassBytes {
        match self {
            Self::Literal { .. } | Self::Class(_) => ClassBytes::empty(),
            Self::Named { sub, .. } => sub.optional_bytes(),
            Self::Concat(parts) => {
                union(parts.iter().skip_while(|part| !part.looks_variable()).map(Self::all_bytes))
            }
            _ => self.all_bytes(),
        }
    }

    /// The bytes that a match can hold.
    pub fn all_bytes(&self) -> ClassBytes {
        match self {
            Self::Literal { bytes, ignore_case } => literal_bytes(bytes.iter(), *ignore_case),
            Self::Class(class) => class.clone(),
            _ => union(self.subs().iter().map(Self::all_bytes)),
        }
    }
}

fn literal_bytes<'a>(bytes: impl Iterator<Item = &'a u8>, ignore_case: bool) -> ClassBytes {
    let class = class(bytes.map(|&byte| (byte, byte)));
    if ignore_case { in_both_cases(class) } else { class }
}

fn union(classes: impl Iterator<Item = ClassBytes>) -> ClassBytes {
    ClassBytes::new(classes.flat_map(|class| class.ranges().to_vec()))
}
