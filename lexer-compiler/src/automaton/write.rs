//! Lays the folded automaton out as words. `lexer_format` describes each section.

use std::ops::Range;

use lexer_format::{
    Condition, Context, LookClass, Op, Quote, Rule, Sections, Shape, SpecialRule, State, UNDECIDED,
    WHOLE_FAMILY, to_pair,
};

use super::alphabet::Alphabet;
use super::automata::Automata;
use super::fold::Folded;
use super::intern::Interner;
use super::nfa::Node;
use crate::grammar::{Grammar, Special, Trigger};

pub(super) fn write(grammar: &Grammar, automata: &Automata, folded: &Folded) -> Vec<u16> {
    let (alphabet, options) = (&automata.alphabet, grammar.options);
    let (byte_classes, trie) = decoder(alphabet, options.is_text);
    let table = Table { folded, byte_classes: &byte_classes, classes: alphabet.classes() + 2 };
    let (loop_of, loops) = table.loops();
    let (accept_of, accepts) = accepts(folded);
    let programs = Programs::new(automata);
    let mut cached =
        Vec::from_iter(folded.cached.iter().map(|rule| rule.map_or(UNDECIDED, |rule| rule.0)));
    cached.resize(folded.stride.next_multiple_of(64), UNDECIDED);
    let skips = folded.first_skip..folded.first_skip + folded.skips;
    let first_cut = folded.first_cut * folded.scale;
    let ending =
        |row| [cached[row], if skips.contains(&row) { u16::MAX } else { first_cut as u16 }];
    let endings = Vec::from_iter((0..folded.stride).map(ending));
    let is_pre =
        |rule: &crate::grammar::Rule| matches!(rule.trigger, Trigger::Special(Special::Pre));
    let shape = Shape {
        stride: folded.stride as u16,
        classes: table.classes as u16,
        first_cut: first_cut as u16,
        first_skip: (folded.first_skip * folded.scale) as u16,
        skips: (folded.skips * folded.scale) as u16,
        looks_behind: folded.starts[0][0] != folded.starts[0][1],
        is_text: options.is_text,
        first_match: options.first_match,
        takes_bom: takes_bom(automata),
        has_conditions: grammar.conditions.len() > 1,
        has_families: folded.leads.iter().any(|&lead| lead > 0),
        has_contests: folded.rows.iter().any(|row| row.is_contested),
        has_indentation: !grammar.layout_conditions().is_empty(),
        has_pre: grammar.rules.iter().any(is_pre),
        has_contexts: automata.plan.settles.iter().any(|&context| context != Context::None),
        is_wide: folded.scale == 1,
    };
    let (conditions, specials) = conditions(grammar, folded);
    let look_classes = alphabet.kinds.iter().chain(&[LookClass::Other, LookClass::Edge]);
    let sections = Sections {
        shape: &shape.encode(),
        next: &folded.next,
        states: &states(folded),
        cached: &cached,
        endings: endings.as_flattened(),
        loop_of: &loop_of,
        loops: &loops,
        accepts_of: &accept_of,
        accepts: &accepts,
        byte_classes: &byte_classes,
        trie: &trie,
        look_classes: &Vec::from_iter(look_classes.map(|&class| class as u16)),
        class_leads: &leads(alphabet),
        starts: folded.starts.as_flattened(),
        conditions: &conditions,
        rules: &rules(grammar, automata, folded, &programs),
        ops: &programs.ops,
        sets: &programs.sets,
        quotes: &table.quotes(grammar.conditions.len()),
        specials: &specials,
    };
    let mut words = Vec::new();
    sections.write(&mut |piece| words.extend_from_slice(piece));
    words
}

/// The class of each byte, and the trie for the characters that their first byte does not decide.
fn decoder(alphabet: &Alphabet, is_text: bool) -> (Vec<u16>, Vec<u16>) {
    /// The entry for the `1 << bits` code points from `first` on, of which `lowest` is the first
    /// that has this many bytes.
    fn entry(alphabet: &Alphabet, nodes: &mut Interner, first: u32, bits: u32, lowest: u32) -> u32 {
        let clamp = |point: u32| point.clamp(lowest, alphabet.end - 1);
        match alphabet.class_of(clamp(first), clamp(first + (1 << bits) - 1)) {
            (class, true) => class.into(),
            _ => {
                let children = (0..64)
                    .map(|i| entry(alphabet, nodes, first + (i << (bits - 6)), bits - 6, lowest));
                let children: Vec<_> = children.collect();
                alphabet.classes() as u32 + 2 + nodes.intern(&children)
            }
        }
    }
    let mut nodes = Interner::default();
    let class = |byte: u32| match byte {
        0x80..=0xBF if is_text => alphabet.classes() as u32,
        0xC0..=0xDF if is_text => entry(alphabet, &mut nodes, (byte & 31) << 6, 6, 0x80),
        0xE0..=0xEF if is_text => entry(alphabet, &mut nodes, (byte & 15) << 12, 12, 0x800),
        0xF0.. if is_text => entry(alphabet, &mut nodes, (byte & 15) << 18, 18, 0x1_0000),
        _ => entry(alphabet, &mut nodes, byte, 0, 0),
    };
    let classes = (0..256).map(class).map(|class| class as u16).collect();
    (classes, nodes.lists.concat().into_iter().map(|entry| entry as u16).collect())
}

fn leads(alphabet: &Alphabet) -> Vec<u16> {
    let lead = |point: u32| match point {
        ..0x800 => point.max(0x80) >> 6,
        0x800..0x1_0000 => 32 + (point >> 12),
        _ => 48 + (point >> 18),
    };
    let mut leads = vec![0; 4 * alphabet.classes()];
    for (first, last, class) in alphabet.ranges().filter(|range| range.1 >= 0x80) {
        for bit in lead(first)..=lead(last) {
            leads[4 * usize::from(class) + bit as usize / 16] |= 1 << (bit % 16);
        }
    }
    leads
}

/// Whether a rule of `Initial` can start with a byte-order mark, by naming that very character.
fn takes_bom(automata: &Automata) -> bool {
    let (plan, mut seen) = (&automata.plan, vec![false; automata.plan.nfa.nodes.len()]);
    if !plan.nfa.sets.lists.iter().any(|set| names_bom(set)) {
        return false;
    }
    let mut stack: Vec<_> = plan.automata[0].iter().map(|&part| plan.parts[part].entry).collect();
    while let Some(node) = stack.pop() {
        match plan.nfa.nodes[node as usize] {
            _ if std::mem::replace(&mut seen[node as usize], true) => {}
            Node::Take { set, .. } if names_bom(&plan.nfa.sets.lists[set as usize]) => return true,
            Node::Fork(first, second) => stack.extend([first, second]),
            Node::Assert { next, .. } => stack.push(next),
            _ => {}
        }
    }
    false
}

/// A class such as `[^a]` or `\p{Cf}` holds the mark too, but only among many others.
fn names_bom(set: &[u32]) -> bool {
    set.len() <= 32 && set.as_chunks().0.contains(&[0xFEFF, 0xFEFF])
}

fn accepts(folded: &Folded) -> (Vec<u16>, Vec<u16>) {
    let (mut offsets, mut words) = (Vec::new(), Vec::new());
    let (mut lists, mut places) = (Interner::default(), Vec::new());
    for row in &folded.rows {
        let list: Vec<u32> =
            row.accepts.iter().flat_map(|&(rule, kinds)| [rule.0.into(), kinds.into()]).collect();
        let id = lists.intern(&list) as usize;
        if id == places.len() {
            places.push(words.len());
            words.push(row.accepts.len() as u16);
            words.extend(list.iter().map(|&word| word as u16));
        }
        offsets.extend_from_slice(&to_pair(places[id]));
    }
    (offsets, words)
}

fn states(folded: &Folded) -> Vec<u16> {
    let mut words = Vec::new();
    for row in &folded.rows {
        let record = State {
            rule: row.accepted.map_or(UNDECIDED, |rule| rule.0),
            shorter: row.shorter.map_or(UNDECIDED, |rule| rule.0),
            family: row.family as u16,
            owner: if row.is_contested { row.automaton as u16 } else { WHOLE_FAMILY },
            acts: row.accepted.is_some_and(|rule| folded.is_skip.get(rule.index()) == Some(&false)),
        };
        words.extend_from_slice(&record.encode());
    }
    words
}

/// The records of the conditions, and those of their rules without a pattern.
fn conditions(grammar: &Grammar, folded: &Folded) -> (Vec<u16>, Vec<u16>) {
    let mut lists = vec![Vec::new(); grammar.conditions.len()];
    for (id, rule) in (0..).zip(&grammar.rules) {
        if let Trigger::Special(special) = rule.trigger {
            rule.conditions.iter().for_each(|own| lists[own.index()].push((special, id)));
        }
    }
    let (mut conditions, mut rules) = (Vec::new(), Vec::new());
    for (id, list) in lists.into_iter().enumerate() {
        // Past 16 bits, the runtime's search only starts too early.
        let first_special = (rules.len() / SpecialRule::WORDS).min(u16::MAX.into()) as u16;
        let (condition, mut specials) = (id as u16, 0);
        for (special, rule) in list {
            specials |= special.bit();
            rules.extend(SpecialRule { special: special as u16, condition, rule }.encode());
        }
        let (family, is_exclusive) = (folded.leads[id] as u16, grammar.conditions[id].is_exclusive);
        conditions.extend(Condition { family, first_special, specials, is_exclusive }.encode());
    }
    (conditions, rules)
}

fn rules(grammar: &Grammar, automata: &Automata, folded: &Folded, programs: &Programs) -> Vec<u16> {
    let mut words = Vec::new();
    for (id, &context) in automata.plan.settles.iter().enumerate() {
        // The markers that the automata of contexts accept come after the grammar's rules.
        let (rule, (program, forks)) = (grammar.rules.get(id), programs.heads[id]);
        let record = Rule {
            rank: rule.map_or(0, |rule| rule.rank),
            is_lazy: rule.is_some_and(|rule| rule.is_lazy()),
            is_blank: rule.is_some_and(|rule| rule.is_blank),
            is_skip: rule.is_some() && folded.is_skip[id],
            gives_back: rule.is_some_and(|rule| rule.gives_back),
            ends_in_assertion: programs.ends_in_assertion[id],
            context,
            program,
            forks,
        };
        words.extend_from_slice(&record.encode());
    }
    words
}

struct Programs {
    /// For each rule, its first op and its number of forks.
    heads: Vec<(usize, usize)>,
    ends_in_assertion: Vec<bool>,
    ops: Vec<u16>,
    sets: Vec<u16>,
}

impl Programs {
    fn new(Automata { plan, alphabet, .. }: &Automata) -> Self {
        let (heads, ends_in_assertion) =
            (vec![(0, 0); plan.settles.len()], vec![false; plan.settles.len()]);
        let mut all = Self { heads, ends_in_assertion, ops: Vec::new(), sets: Vec::new() };
        let mut bitmaps = vec![None; alphabet.members.len()];
        for (rule, nodes, entry) in &plan.programs {
            let (base, mut forks) = (all.ops.len() / Op::WORDS, 0);
            let op = |node: u32| base + (node - nodes.start) as usize;
            for node in &plan.nfa.nodes[nodes.start as usize..nodes.end as usize] {
                let record = match *node {
                    Node::Take { set, next } => {
                        let add =
                            || all.add_set(&alphabet.members[set as usize], alphabet.classes());
                        Op::Take {
                            set: *bitmaps[set as usize].get_or_insert_with(add),
                            next: op(next),
                        }
                    }
                    Node::Fork(first, second) => {
                        forks += 1;
                        Op::Fork { id: forks - 1, first: op(first), second: op(second) }
                    }
                    Node::Assert { holds, next } => Op::Assert { holds, next: op(next) },
                    Node::Save { slot, next } => Op::Save { slot: slot.into(), next: op(next) },
                    Node::TextEnd(next) => Op::TextEnd { next: op(next) },
                    Node::Match => Op::Match,
                };
                all.ops.extend_from_slice(&record.encode());
            }
            all.heads[rule.index()] = (op(*entry), forks);
            all.ends_in_assertion[rule.index()] = has_last_assertion(&plan.nfa.nodes, nodes);
        }
        all
    }

    fn add_set(&mut self, members: &[u16], classes: usize) -> usize {
        let at = self.sets.len();
        self.sets.resize(at + classes.div_ceil(16), 0);
        for &class in members {
            self.sets[at + usize::from(class / 16)] |= 1 << (class % 16);
        }
        at
    }
}

/// Whether a path through the `program` among `nodes` can meet an assertion after its last character.
fn has_last_assertion(nodes: &[Node], program: &Range<u32>) -> bool {
    let own = &nodes[program.start as usize..program.end as usize];
    let after = |node: &Node| if let Node::Assert { next, .. } = *node { Some(next) } else { None };
    let (mut stack, mut seen) =
        (Vec::from_iter(own.iter().filter_map(after)), vec![false; own.len()]);
    while let Some(node) = stack.pop() {
        match nodes[node as usize] {
            _ if std::mem::replace(&mut seen[(node - program.start) as usize], true) => {}
            Node::Match => return true,
            Node::Take { .. } => {}
            Node::Fork(first, second) => stack.extend([first, second]),
            Node::Assert { next, .. } | Node::Save { next, .. } | Node::TextEnd(next) => {
                stack.push(next);
            }
        }
    }
    false
}

/// The folded automaton, read byte by byte.
struct Table<'a> {
    folded: &'a Folded,
    byte_classes: &'a [u16],
    classes: usize,
}

impl Table<'_> {
    fn step(&self, state: u16, byte: u8) -> Option<u16> {
        let class = usize::from(self.byte_classes[usize::from(byte)]);
        let Folded { next, stride, scale, .. } = self.folded;
        (class < self.classes).then(|| next[class * stride + usize::from(state) / scale])
    }

    fn walk(&self, state: u16, text: &[&[u8]]) -> Option<u16> {
        text.concat().into_iter().try_fold(state, |state, byte| self.step(state, byte))
    }

    /// For each state one more than the number of its set of looping bytes, and those sets.
    fn loops(&self) -> (Vec<u16>, Vec<u16>) {
        let (next, stride) = (self.folded.next.as_slice(), self.folded.stride);
        let mut sets = Interner::default();
        let number = |row: usize| {
            let (state, mut class) = ((row * self.folded.scale) as u16, 0);
            while class < self.classes - 2 && next[class * stride + row] != state {
                class += 1;
            }
            if class == self.classes - 2 {
                return 0;
            }
            let mut set = [0; 16];
            for byte in (0..=255).filter(|&byte| self.step(state, byte) == Some(state)) {
                let entry = (byte >> 7) * 16 + (byte & 15);
                set[usize::from(entry / 2)] |= 1 << (entry % 2 * 8 + (byte >> 4 & 7));
            }
            sets.intern(&set) as u16 + 1
        };
        let numbers = (0..self.folded.rows.len()).map(number).collect();
        (numbers, sets.lists.concat().into_iter().map(|word| word as u16).collect())
    }

    /// The delimiters that both open and close a token, those that span lines first.
    fn quotes(&self, conditions: usize) -> Vec<u16> {
        let mut words = Vec::new();
        for (condition, starts) in (0..).zip(&self.folded.starts[..conditions]) {
            let inside = |quote: &[u8]| {
                let start = starts[LookClass::Other as usize];
                let inside = self.walk(start, &[quote, b"   "])?;
                let outside = self.walk(start, &[b"   "])?;
                let is_quote = inside != outside
                    && self.step(inside, b' ')? == inside
                    && self.walk(inside, &[quote, b"   "])? == outside;
                is_quote.then_some(inside)
            };
            for (width, byte) in
                [3, 1].into_iter().flat_map(|width| b"\"'`".map(|byte| (width, byte)))
            {
                if let Some(state) = inside(&[byte; 3][..width])
                    .filter(|&state| width == 1 || Some(state) != inside(&[byte]))
                {
                    words.extend(
                        Quote { condition, byte, is_triple: width == 3, inside: state }.encode(),
                    );
                }
            }
        }
        words
    }
}
