//! The automata of random rules against the engines of regex-automata.

use lexer_compiler::automaton::{Automata, Dfa, explore};
use lexer_compiler::grammar::{ConditionId, Options};
use lexer_compiler::pattern::{self, Flags};
use lexer_format::LookClass;
use regex_automata::hybrid::dfa::{DFA, OverlappingState};
use regex_automata::nfa::thompson::pikevm::PikeVM;
use regex_automata::{Anchored, Input, MatchKind};

use crate::grammar;
use crate::regexes::Draw;

/// The end and the rule of each match of `dfa` from `start`, the shortest first.
fn matches(
    automata: &Automata,
    dfa: &Dfa,
    text: &str,
    start: usize,
    is_text: bool,
) -> Vec<(usize, usize)> {
    let symbols: Vec<(usize, u32)> = match is_text {
        true => text.char_indices().map(|(at, c)| (at, c.into())).collect(),
        false => text.bytes().map(u32::from).enumerate().collect(),
    };
    let class = |symbol| {
        let mut ranges = automata.alphabet.ranges();
        usize::from(ranges.find(|&(_, last, _)| symbol <= last).unwrap().2)
    };
    let look = |symbol: Option<&(usize, u32)>| {
        symbol.map_or(LookClass::Edge, |symbol| automata.alphabet.kinds[class(symbol.1)])
    };
    let (before, rest) = symbols.split_at(symbols.partition_point(|symbol| symbol.0 < start));
    let (mut state, mut found) = (dfa.starts[look(before.last()) as usize], Vec::new());
    for (index, symbol) in rest.iter().enumerate() {
        state = dfa.row(state as usize)[class(symbol.1)];
        if state == Dfa::DEAD {
            break;
        }
        let (next, accepts) = (rest.get(index + 1), &dfa.states[state as usize].accepts);
        let end = next.map_or(text.len(), |next| next.0);
        found.extend(
            accepts
                .iter()
                .filter(|accept| look(next).is_in(accept.1))
                .map(|accept| (end, accept.0.index())),
        );
    }
    found
}

/// The end of every match that is not empty, by the lazy DFA.
fn all_ends(dfa: &DFA, input: &Input<'_>) -> Vec<usize> {
    let (mut cache, mut state) = (dfa.create_cache(), OverlappingState::start());
    let next = || {
        dfa.try_search_overlapping_fwd(&mut cache, input, &mut state).unwrap();
        state.get_match().map(|found| found.offset())
    };
    std::iter::from_fn(next).filter(|&end| end > input.start()).collect()
}

#[test]
fn each_rule_matches_what_regex_automata_finds() {
    let (mut matched, mut listed) = (0, 0);
    for seed in 0..300 {
        let (mut draw, is_text) = (Draw(seed), seed % 3 > 0);
        let flags = Flags {
            is_text,
            is_multi_line: false,
            stops_before_return: false,
            ..Flags::of_lexer(true)
        };
        // A lexer of bytes has no Unicode word boundaries.
        let parse = |regex: String| Some((pattern::parse(&regex, flags).ok()?, regex));
        let (patterns, regexes): (Vec<_>, Vec<_>) =
            (0..4).filter_map(|_| parse(draw.regex(3))).unzip();
        let grammar = grammar(patterns, Options { is_text, ..Options::DEFAULT });
        let automata = explore(&grammar).unwrap();
        let minimal = automata.minimal(&grammar, ConditionId::INITIAL);
        let engines = |(regex, rule): (&String, &lexer_compiler::grammar::Rule)| {
            let kind = if rule.is_lazy() { MatchKind::LeftmostFirst } else { MatchKind::All };
            let pike = PikeVM::builder()
                .configure(PikeVM::config().match_kind(kind))
                .build(regex)
                .unwrap();
            // The DFA refuses Unicode word boundaries.
            let dfa = DFA::builder().configure(DFA::config().match_kind(kind)).build(regex).ok();
            (pike, dfa.filter(|_| !rule.is_lazy()))
        };
        let engines: Vec<_> = regexes.iter().zip(&grammar.rules).map(engines).collect();
        for _ in 0..12 {
            let text = draw.input();
            let start = text.char_indices().nth(draw.below(3)).map_or(0, |(at, _)| at);
            let input = Input::new(&text).range(start..).anchored(Anchored::Yes);
            let (found, mut best) =
                (matches(&automata, &automata.dfas[0], &text, start, is_text), None);
            for (rule, (pike, dfa)) in engines.iter().enumerate() {
                let case = format!("{:?} on {text:?} from {start}, seed {seed}", regexes[rule]);
                let ends: Vec<_> =
                    found.iter().filter(|each| each.1 == rule).map(|each| each.0).collect();
                let end =
                    pike.find(&mut pike.create_cache(), input.clone()).map(|found| found.end());
                let end = end.filter(|&end| end > start);
                assert_eq!(ends.last().copied(), end, "{case}");
                if let Some(dfa) = dfa {
                    assert_eq!(ends, all_ends(dfa, &input), "{case}");
                    listed += usize::from(ends.len() > 1);
                }
                matched += usize::from(end.is_some());
                best = best.max(end.map(|end| (end, !rule)));
            }
            let found = matches(&automata, &minimal, &text, start, is_text);
            assert_eq!(
                found.iter().map(|&(end, rule)| (end, !rule)).max(),
                best,
                "{regexes:?} on {text:?}"
            );
        }
    }
    assert!(matched > 1500 && listed > 200, "{matched} matches, {listed} with several ends");
}
