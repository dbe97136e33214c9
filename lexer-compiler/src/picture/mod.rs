//! Draws each condition's minimal automaton, and the graph of changes between conditions.

mod class;
mod graph;

use class::Namer;
pub use graph::Graph;
use graph::Shape;

use crate::automaton::Dfa;
use crate::grammar::{ConditionId, RuleId};
use crate::lint::Subject;
use crate::order::sort;
use crate::source::Step;

/// What may come before a token or after it, in the order of the automaton's kinds.
const NEIGHBOURS: [&str; 6] = ["the edge", r"\n", r"\r", r"ASCII \w", r"other \w", "other"];

/// The automaton of each condition, and then the graph of changes.
pub fn draw(subject: Subject<'_>) -> Vec<Graph> {
    let namer = Namer::new(subject.grammar.options.is_text);
    let automata = subject.grammar.condition_ids().map(|id| automaton(subject, id, &namer));
    automata.chain([changes(subject)]).collect()
}

/// A state in which a token can end names the rules that take it.
fn automaton(subject: Subject<'_>, condition: ConditionId, namer: &Namer) -> Graph {
    let Subject { grammar, automata, source } = subject;
    let dfa = automata.minimal(grammar, condition);
    let (name, mut graph) = (&grammar.conditions[condition.index()].name, Graph::default());
    let all = (1 << NEIGHBOURS.len()) - 1;
    let with = |text: String, word: &str, kinds: u16| {
        let names = (0..).zip(NEIGHBOURS).filter(|(bit, _)| kinds >> bit & 1 == 1);
        let names: Vec<_> = names.map(|(_, name)| name).collect();
        if kinds == all { text } else { format!("{text} {word} {}", names.join(", ")) }
    };
    // Starts that differ only in name are one node, as most assertions matter to few conditions.
    let first_like = |state: u32| {
        let is_like = |&other: &u32| dfa.row(other as usize) == dfa.row(state as usize);
        dfa.starts
            .into_iter()
            .find(is_like)
            .filter(|_| dfa.starts.contains(&state))
            .unwrap_or(state)
    };
    for (id, state) in (0..).zip(&dfa.states).filter(|&(id, _)| first_like(id) == id) {
        let behind = (0..).zip(dfa.starts).filter(|&(_, start)| first_like(start) == id);
        let behind = behind.fold(0, |kinds, (bit, _): (u16, _)| kinds | 1 << bit);
        let accepts =
            |&(rule, kinds): &(RuleId, u16)| with(source.of(rule).label(), "before", kinds);
        match (behind, state.accepts.as_slice()) {
            (0, []) => graph.node(id, Shape::Plain, vec![id.to_string()]),
            (0, rules) => graph.node(id, Shape::Accepting, rules.iter().map(accepts).collect()),
            _ => graph.node(id, Shape::Start, vec![with(name.clone(), "after", behind)]),
        }
        let mut moves = Vec::new();
        for (first, last, class) in automata.alphabet.ranges() {
            let target = dfa.row(id as usize)[usize::from(class)];
            if target != Dfa::DEAD {
                moves.push((target, (first, last)));
            }
        }
        sort(&mut moves, |&(target, _)| target as usize);
        for moves in moves.chunk_by(|a, b| a.0 == b.0) {
            graph.edge(
                id,
                moves[0].0,
                namer.name(&Vec::from_iter(moves.iter().map(|each| each.1))),
            );
        }
    }
    graph
}

/// The conditions, with an edge for each change that a rule can make.
fn changes(subject: Subject<'_>) -> Graph {
    let Subject { grammar, source, .. } = subject;
    let unknown = grammar.conditions.len() as u32;
    let node = |condition: Option<ConditionId>| condition.map_or(unknown, |id| id.0.into());
    let mut steps = Vec::new();
    for (id, rule) in subject.rules() {
        for &(step, _) in &source.of(id).steps {
            let pattern = source.pattern_of[id.index()];
            steps.extend(rule.conditions.iter().map(|&from| (node(Some(from)), step, pattern)));
        }
    }
    // What can lie under each condition on the stack. `switch` leaves that as it was.
    let mut under = vec![Vec::new(); grammar.conditions.len() + 1];
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for &(from, step, _) in &steps {
            let (target, covered) = match step {
                Step::Begin(target) => (target, vec![from]),
                Step::Switch(target) => (target, under[from as usize].clone()),
                _ => continue,
            };
            for each in covered {
                let under = &mut under[node(target) as usize];
                if let Err(place) = under.binary_search(&each) {
                    under.insert(place, each);
                    has_grown = true;
                }
            }
        }
    }

    let mut edges = Vec::new();
    for (from, step, pattern) in steps {
        let (verb, targets) = match step {
            Step::Begin(target) => ("begin", vec![node(target)]),
            Step::Switch(target) => ("switch", vec![node(target)]),
            Step::End if under[from as usize].is_empty() => ("end", vec![unknown]),
            Step::End => ("end", under[from as usize].clone()),
            Step::Reset => ("reset", vec![0]),
            Step::Unknown => ("any", vec![unknown]),
        };
        for target in targets {
            edges.push(((from, target), (pattern, verb)));
        }
    }
    // No two verbs start alike.
    sort(&mut edges, |&(_, (pattern, verb))| pattern << 8 | usize::from(verb.as_bytes()[0]));
    sort(&mut edges, |&((from, to), _)| (from << 16 | to) as usize);
    edges.dedup();
    let mut graph = Graph::default();
    for (id, condition) in (0..).zip(&grammar.conditions) {
        let shape = if id == 0 { Shape::Start } else { Shape::Plain };
        graph.node(id, shape, vec![condition.name.clone()]);
    }
    if edges.iter().any(|&((_, to), _)| to == unknown) {
        graph.node(unknown, Shape::Plain, vec!["?".into()]);
    }
    for causes in edges.chunk_by(|a, b| a.0 == b.0) {
        let (from, to) = causes[0].0;
        let line = |&(_, (pattern, verb)): &(_, (usize, _))| {
            format!("{} {verb}", source.patterns[pattern].label())
        };
        graph.edge(from, to, causes.iter().map(line).collect());
    }
    graph
}
