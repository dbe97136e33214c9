//! The named groups of a pattern.

use regex_syntax::hir::{Hir, HirKind};

pub struct Group {
    pub name: String,
    /// Whether a match can leave it out.
    pub is_optional: bool,
}

pub fn groups(hir: &Hir) -> Vec<Group> {
    let mut all: Vec<_> = hir.kind().subs().iter().flat_map(groups).collect();
    match hir.kind() {
        HirKind::Capture(group) => all.extend(
            group.name.as_deref().map(|name| Group { name: name.into(), is_optional: false }),
        ),
        HirKind::Repetition(repeat) if repeat.min > 0 => {}
        HirKind::Concat(_) => {}
        _ => all.iter_mut().for_each(|group| group.is_optional = true),
    }
    all
}

/// A place at a fixed number of bytes from one end of every match.
#[derive(Clone, Copy)]
pub enum Edge {
    FromStart(usize),
    FromEnd(usize),
}

/// Both ends of the group `name`, if they need no search.
pub fn edges(hir: &Hir, name: &str) -> Option<[Edge; 2]> {
    let parts =
        if let HirKind::Concat(parts) = hir.kind() { parts } else { std::slice::from_ref(hir) };
    let is_group = |part: &Hir| matches!(part.kind(), HirKind::Capture(group) if group.name.as_deref() == Some(name));
    let index = parts.iter().position(is_group)?;
    let fixed = |parts: &[Hir]| -> Option<usize> {
        let len = |part: &Hir| {
            part.properties()
                .maximum_len()
                .filter(|&len| part.properties().minimum_len() == Some(len))
        };
        parts.iter().try_fold(0_usize, |sum, part| sum.checked_add(len(part)?))
    };
    let edge = |at| {
        fixed(&parts[..at]).map(Edge::FromStart).or_else(|| fixed(&parts[at..]).map(Edge::FromEnd))
    };
    Some([edge(index)?, edge(index + 1)?])
}
