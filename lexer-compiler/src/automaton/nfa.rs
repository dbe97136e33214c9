//! Thompson's construction, over sets of characters. Each piece is built from its end backwards.

use std::ops::Range;

use lexer_format::LookClass;
use regex_syntax::hir::{Class, ClassUnicode, Hir, HirKind, Look, Repetition};
use regex_syntax::utf8::Utf8Sequences;

use super::intern::Interner;
use crate::grammar::{Options, class_ranges};

pub type NodeId = u32;

#[derive(Clone, Copy)]
pub enum Node {
    /// Takes a character from this entry of [`Nfa::sets`].
    Take {
        set: u32,
        next: NodeId,
    },
    /// Prefers the first.
    Fork(NodeId, NodeId),
    /// Holds if it has the bit that [`LookClass::between`] gives for both neighbours.
    Assert {
        holds: u64,
        next: NodeId,
    },
    Save {
        slot: u16,
        next: NodeId,
    },
    /// The text ends and the context begins.
    TextEnd(NodeId),
    Match,
}

/// There are more nodes than any automaton within the limits could come from.
pub struct Overflow;

const MOST_NODES: usize = 500_000;

pub struct Nfa {
    pub nodes: Vec<Node>,
    /// Each set as the first and last code point, or byte, of each of its ranges.
    pub sets: Interner,
    /// Whether any assertion is about lines, words, or words beyond ASCII.
    pub sees_lines: bool,
    pub sees_words: bool,
    pub sees_unicode_words: bool,
    /// The number of nodes that a repeat has asked for, if that was too many.
    pub wanted: usize,
    options: Options,
}

/// One round of a repeat. The only earlier node that it leads to is the one that follows it.
struct Body {
    nodes: Range<usize>,
    entry: NodeId,
}

impl Nfa {
    pub fn new(options: Options) -> Self {
        let (nodes, sets) = (Vec::new(), Interner::default());
        Self {
            nodes,
            sets,
            sees_lines: false,
            sees_words: false,
            sees_unicode_words: false,
            wanted: 0,
            options,
        }
    }

    pub fn add(&mut self, node: Node) -> Result<NodeId, Overflow> {
        self.nodes.push(node);
        if self.nodes.len() > MOST_NODES {
            Err(Overflow)
        } else {
            Ok(self.nodes.len() as NodeId - 1)
        }
    }

    fn take(&mut self, bounds: &[u32], next: NodeId) -> Result<NodeId, Overflow> {
        let set = self.sets.intern(bounds);
        self.add(Node::Take { set, next })
    }

    /// Adds `hir` before `next`, with the `groups` saved to their slots, and returns its entry.
    pub fn compile(
        &mut self,
        hir: &Hir,
        groups: &[String],
        next: NodeId,
    ) -> Result<NodeId, Overflow> {
        match hir.kind() {
            HirKind::Empty => Ok(next),
            HirKind::Literal(literal) => {
                let symbols: Vec<u32> = match str::from_utf8(&literal.0) {
                    Ok(text) if self.options.is_text => text.chars().map(u32::from).collect(),
                    _ => literal.0.iter().map(|&byte| byte.into()).collect(),
                };
                symbols
                    .iter()
                    .rev()
                    .try_fold(next, |next, &symbol| self.take(&[symbol, symbol], next))
            }
            HirKind::Class(Class::Unicode(class)) if !self.options.is_text && !class.is_ascii() => {
                self.encoded(class, next)
            }
            HirKind::Class(class) => self.take(&bounds(class), next),
            HirKind::Look(look) => {
                let holds = self.assertion(*look);
                self.add(Node::Assert { holds, next })
            }
            HirKind::Repetition(repeat) => self.repeat(repeat, groups, next),
            HirKind::Capture(group) => {
                match groups.iter().position(|name| group.name.as_deref() == Some(name)) {
                    Some(index) => {
                        let slot = 2 * index as u16;
                        let close = self.add(Node::Save { slot: slot + 1, next })?;
                        let next = self.compile(&group.sub, groups, close)?;
                        self.add(Node::Save { slot, next })
                    }
                    None => self.compile(&group.sub, groups, next),
                }
            }
            HirKind::Concat(parts) => {
                parts.iter().rev().try_fold(next, |next, part| self.compile(part, groups, next))
            }
            HirKind::Alternation(branches) => {
                let entries = branches.iter().map(|branch| self.compile(branch, groups, next));
                let entries = entries.collect::<Result<_, _>>()?;
                self.choose(entries)
            }
        }
    }

    /// Adds the UTF-8 of `class` before `next`, in a grammar of bytes.
    fn encoded(&mut self, class: &ClassUnicode, next: NodeId) -> Result<NodeId, Overflow> {
        // Sequences that end alike share those nodes.
        let (mut entries, mut tails, mut nodes) = (Vec::new(), Interner::default(), Vec::new());
        for range in class.iter() {
            for sequence in Utf8Sequences::new(range.start(), range.end()) {
                let mut next = next;
                for range in sequence.as_slice().iter().rev() {
                    let key = [range.start.into(), range.end.into(), next];
                    let tail = tails.intern(&key) as usize;
                    if tail == nodes.len() {
                        nodes.push(self.take(&key[..2], next)?);
                    }
                    next = nodes[tail];
                }
                entries.push(next);
            }
        }
        self.choose(entries)
    }

    fn choose(&mut self, mut entries: Vec<NodeId>) -> Result<NodeId, Overflow> {
        let last = entries.pop().expect("a choice has a branch");
        entries.iter().rev().try_fold(last, |rest, &entry| self.add(Node::Fork(entry, rest)))
    }

    fn repeat(
        &mut self,
        repeat: &Repetition,
        groups: &[String],
        next: NodeId,
    ) -> Result<NodeId, Overflow> {
        let fork =
            |again| if repeat.greedy { Node::Fork(again, next) } else { Node::Fork(next, again) };
        let (mut entry, mut copies, mut first) = (next, repeat.min, None::<Body>);
        let rounds = repeat.max.unwrap_or(repeat.min) as usize;
        let mut round = |nfa: &mut Self, next| match &first {
            Some(body) => nfa.copy(body, next),
            None => {
                let start = nfa.nodes.len();
                let entry = nfa.compile(&repeat.sub, groups, next)?;
                let nodes = start..nfa.nodes.len();
                let wanted = nodes.len().max(1).saturating_mul(rounds).saturating_add(start);
                if wanted > MOST_NODES {
                    nfa.wanted = wanted;
                    return Err(Overflow);
                }
                first = Some(Body { nodes, entry });
                Ok(entry)
            }
        };
        if let Some(max) = repeat.max {
            for _ in repeat.min..max {
                let again = round(self, entry)?;
                entry = self.add(fork(again))?;
            }
        } else {
            let back = self.add(Node::Match)?;
            let body = round(self, back)?;
            self.nodes[back as usize] = fork(body);
            entry = match repeat.min {
                // As in the `regex` crate, `x*` is `(x+)?` where `x` can be empty.
                0 if repeat.sub.properties().minimum_len() == Some(0) => self.add(fork(body))?,
                0 => back,
                _ => body,
            };
            copies = copies.saturating_sub(1);
        }
        for _ in 0..copies {
            entry = round(self, entry)?;
        }
        Ok(entry)
    }

    /// Adds `body` again, before `next`. That takes one step a node, however large its classes are.
    fn copy(&mut self, body: &Body, next: NodeId) -> Result<NodeId, Overflow> {
        let (start, shift) =
            (body.nodes.start as NodeId, (self.nodes.len() - body.nodes.start) as NodeId);
        let moved = |node: NodeId| if node < start { next } else { node + shift };
        for node in body.nodes.clone() {
            self.add(match self.nodes[node] {
                Node::Take { set, next } => Node::Take { set, next: moved(next) },
                Node::Fork(first, second) => Node::Fork(moved(first), moved(second)),
                Node::Assert { holds, next } => Node::Assert { holds, next: moved(next) },
                Node::Save { slot, next } => Node::Save { slot, next: moved(next) },
                Node::TextEnd(next) => Node::TextEnd(moved(next)),
                Node::Match => Node::Match,
            })?;
        }
        Ok(moved(body.entry))
    }

    /// The pairs of kinds between which `look` holds.
    fn assertion(&mut self, look: Look) -> u64 {
        use LookClass::{AsciiWord, Edge, LineFeed, OtherWord, Return};
        let looks = regex_syntax::hir::LookSet::singleton(look);
        self.sees_lines |= looks.contains_anchor_line();
        self.sees_words |= looks.contains_word();
        self.sees_unicode_words |= looks.contains_word_unicode();
        let is_word =
            |kind| kind == AsciiWord || kind == OtherWord && looks.contains_word_unicode();
        let holds = |behind: LookClass, ahead: LookClass| match look {
            Look::Start => behind == Edge,
            Look::End => ahead == Edge,
            Look::StartLF => matches!(behind, Edge | LineFeed),
            Look::EndLF => matches!(ahead, Edge | LineFeed),
            Look::StartCRLF => {
                matches!(behind, Edge | LineFeed) || behind == Return && ahead != LineFeed
            }
            Look::EndCRLF => {
                matches!(ahead, Edge | Return) || ahead == LineFeed && behind != Return
            }
            Look::WordAscii | Look::WordUnicode => is_word(behind) != is_word(ahead),
            Look::WordAsciiNegate | Look::WordUnicodeNegate => is_word(behind) == is_word(ahead),
            Look::WordStartAscii | Look::WordStartUnicode => !is_word(behind) && is_word(ahead),
            Look::WordEndAscii | Look::WordEndUnicode => is_word(behind) && !is_word(ahead),
            Look::WordStartHalfAscii | Look::WordStartHalfUnicode => !is_word(behind),
            Look::WordEndHalfAscii | Look::WordEndHalfUnicode => !is_word(ahead),
        };
        let mut all = 0;
        for behind in LookClass::ALL {
            for ahead in LookClass::ALL {
                all |= if holds(behind, ahead) { LookClass::between(behind, ahead) } else { 0 };
            }
        }
        all
    }
}

/// A class in the form of [`Nfa::sets`]. Surrogates never occur, so they join their neighbour and
/// do not make a class of their own.
pub fn bounds(class: &Class) -> Vec<u32> {
    let widen = |(first, last)| [first, if last == 0xD7FF { 0xDFFF } else { last }];
    class_ranges(class).into_iter().flat_map(widen).collect()
}
