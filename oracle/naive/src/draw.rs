//! Draws random grammars. Each has only some of the features, so that rare mixes come up too.

use super::expr::{Expr, Look, Symbol, WordEdge};
use super::matcher::GROUPS;
use super::random::Random;
use super::spec::{CONDITIONS, Context, Event, Guard, Rule, Spec, Step, Trigger, Value};

/// Quotes and the backslash steer the lanes' guesses. The rest have each length in UTF-8, both as
/// word characters and not, and include the ends of Unicode and of the surrogates' gap.
const CHARACTERS: &str =
    "abc_0 \n\r\t\"'\\*\0\x7Féß×\u{7FF}\u{800}中€\u{D7FF}\u{E000}\u{FFFD}𝒜😀\u{10FFFF}";
const BYTES: &[u8] = b"abc_0 \n\r\t\"'\\*\0\x7F\x80\xA9\xBF\xC3\xEF\xFF";

/// What a grammar may have.
#[derive(Clone, Copy, Default)]
pub struct Features {
    pub bytes: bool,
    pub first_match: bool,
    pub conditions: bool,
    pub looks: bool,
    pub lazy: bool,
    pub groups: bool,
    pub context: bool,
    pub reject: bool,
    pub guards: bool,
    pub cursor: bool,
    /// `emit_at`, `error_at` and `set_line`.
    pub places: bool,
    /// Rules of the form `"" / context`.
    pub empty_rules: bool,
    pub pushes: bool,
    pub layout: bool,
    /// `\w`, and in a grammar of bytes Unicode classes.
    pub classes: bool,
    /// Repeats of what can be empty, and branches that start alike, where the order of paths
    /// matters. The `regex` crate has an order of its own for those, which the model lacks.
    pub any_order: bool,
}

pub struct Draw {
    pub random: Random,
    pub features: Features,
    pub symbols: Vec<Symbol>,
    conditions: usize,
    /// Whether rules may call `more`, and whether they may call `less` and `unput`.
    holds: bool,
    gives_back: bool,
    /// Of the rule that is being drawn: whether it may be lazy, its groups, and how many it may have.
    is_lazy: bool,
    groups: usize,
    most_groups: usize,
}

/// The grammar with this number.
pub fn spec(seed: u64) -> Spec {
    let mut random = Random(seed);
    let rarity = random.pick(&[2, 3, 3, 8]);
    let [bytes, first_match, conditions, looks, lazy, groups, context, reject, cursor] =
        std::array::from_fn(|_| random.one_in(rarity));
    let [pushes, layout, classes] = std::array::from_fn(|_| random.one_in(4 * rarity));
    let [guards, places, empty_rules] = std::array::from_fn(|_| random.one_in(rarity));
    let pushes = pushes && !layout;
    let features = Features {
        bytes,
        first_match,
        conditions,
        looks,
        lazy,
        groups,
        context,
        reject,
        guards,
        cursor,
        // Pushed text has no offsets to make spans of.
        places: places && !pushes,
        empty_rules: empty_rules && conditions,
        pushes,
        layout,
        classes,
        any_order: false,
    };
    Draw::new(random, features).spec()
}

/// A grammar that also has `words` key words, made of `letters` different characters.
pub fn wide_spec(seed: u64, letters: usize, words: usize) -> Spec {
    let features = Features { conditions: seed % 2 == 1, ..Features::default() };
    let mut draw = Draw::new(Random(seed), features);
    let mut spec = draw.spec();
    let letter = |i: usize| if i < 26 { 97 + i } else { 0x3A0 + 7 * i } as Symbol;
    let mut word = |first: usize| {
        let rest = (0..draw.random.between(2, 6)).map(|_| draw.random.below(letters));
        Expr::Concat(
            [first % letters].into_iter().chain(rest).map(letter).map(Expr::symbol).collect(),
        )
    };
    for group in 0..4 {
        let words =
            Expr::Either((group * words / 4..(group + 1) * words / 4).map(&mut word).collect());
        spec.rules.insert(0, bare(vec![0], Trigger::Pattern(words, Context::None)));
    }
    spec
}

/// A rule that only makes a token.
pub fn bare(conditions: Vec<usize>, trigger: Trigger) -> Rule {
    let (steps, value) = (Vec::new(), Value::Token);
    Rule { conditions, trigger, groups: 0, is_blank: false, guard: None, steps, value }
}

impl Draw {
    pub fn new(mut random: Random, features: Features) -> Self {
        let pool: Vec<Symbol> = match features.bytes {
            true => BYTES.iter().map(|&byte| byte.into()).collect(),
            false => CHARACTERS.chars().map(Symbol::from).collect(),
        };
        let reach = random.pick(&[3, 13, pool.len(), pool.len()]);
        let mut symbols =
            Vec::from_iter((0..random.between(2, 6)).map(|_| random.pick(&pool[..reach])));
        if features.layout || features.looks {
            symbols.extend([10, 32, random.pick(&[9, 13, 32])]);
        }
        if features.layout && random.one_in(3) {
            symbols.push(random.pick(&[11, 12, 0xA0]));
        }
        if reach > 3 && random.one_in(3) {
            symbols.extend([13, 10]);
        }
        // Nothing says whether a line counts for indentation that `more` took and `less` gave back.
        let holds = !features.layout || random.one_in(2);
        let gives_back = !features.layout || !holds;
        let conditions = if features.conditions { random.between(2, CONDITIONS.len()) } else { 1 };
        let (is_lazy, groups, most_groups) = (false, 0, 0);
        Self {
            random,
            features,
            symbols,
            conditions,
            holds,
            gives_back,
            is_lazy,
            groups,
            most_groups,
        }
    }

    pub fn spec(&mut self) -> Spec {
        let count = self.random.between(1, 5 + 2 * self.conditions);
        let mut rules: Vec<_> = (0..count).map(|_| self.rule()).collect();
        let events = [Event::Eof, Event::Indent, Event::Dedent, Event::Nodent];
        for &event in &events[..if self.features.layout { 4 } else { 1 }] {
            for _ in 0..self.random.below(3) {
                rules.insert(self.random.below(rules.len()), self.event(event));
            }
        }
        while self.maybe(self.features.empty_rules, 2) {
            rules.insert(self.random.below(rules.len()), self.empty_rule());
        }
        if self.random.one_in(2) {
            let any = Expr::Either(vec![self.all_but(10), Expr::symbol(10)]);
            let rule = bare((0..self.conditions).collect(), Trigger::Pattern(any, Context::None));
            rules.push(Rule { value: self.value(), ..rule });
        }
        Spec {
            is_text: !self.features.bytes,
            first_match: self.features.first_match,
            exclusive: (0..self.conditions).map(|id| id > 0 && self.random.one_in(2)).collect(),
            rules,
            symbols: self.symbols.clone(),
        }
    }

    fn maybe(&mut self, feature: bool, count: usize) -> bool {
        feature && self.random.one_in(count)
    }

    pub fn some_conditions(&mut self) -> Vec<usize> {
        let certain = self.random.below(self.conditions);
        (0..self.conditions).filter(|&id| id == certain || self.random.one_in(2)).collect()
    }

    fn value(&mut self) -> Value {
        match self.random.below(16) {
            0 => Value::Error,
            1 if self.features.places => Value::ErrorAt,
            1..6 => Value::Nothing,
            _ => Value::Token,
        }
    }

    fn event(&mut self, event: Event) -> Rule {
        let mut steps = Vec::new();
        if self.maybe(self.features.reject, 3) {
            steps.push(Step::RejectUnless(0));
        } else if self.maybe(self.features.conditions, 3) {
            steps.push(self.change());
        }
        let (guard, value) = (self.guard(), self.value());
        Rule { guard, steps, value, ..bare(self.some_conditions(), Trigger::Event(event)) }
    }

    fn guard(&mut self) -> Option<Guard> {
        self.maybe(self.features.guards, 3).then(|| {
            let count = self.random.between(2, 3);
            let (len, calls) = (Guard::Len(count), Guard::Calls(count));
            self.random.pick(&[len, len, calls, calls, Guard::Column(count)])
        })
    }

    /// A rule that takes no text. It switches to an earlier condition, so that the run gets on.
    fn empty_rule(&mut self) -> Rule {
        (self.is_lazy, self.groups, self.most_groups) = (false, 0, 0);
        let tail = Context::Before(Expr::Concat(vec![self.set(), self.expr(1)]));
        let condition = self.random.between(1, self.conditions - 1);
        let steps = vec![Step::Switch(self.random.below(condition))];
        let rule = bare(vec![condition], Trigger::Pattern(Expr::Concat(Vec::new()), tail));
        Rule { guard: self.guard(), steps, value: self.value(), ..rule }
    }

    pub fn rule(&mut self) -> Rule {
        let head = self.pattern();
        let context = match self.maybe(self.features.context, 2) {
            false => Context::None,
            true if self.random.one_in(3) => {
                self.most_groups = 0;
                Context::NotBefore(self.expr(2))
            }
            true => Context::Before(self.expr(2)),
        };
        Rule {
            conditions: self.some_conditions(),
            trigger: Trigger::Pattern(head, context),
            groups: self.groups,
            is_blank: self.maybe(self.features.layout, 5),
            guard: self.guard(),
            steps: self.steps(),
            value: self.value(),
        }
    }

    fn change(&mut self) -> Step {
        let target = self.random.below(self.conditions);
        let (begin, switch) = (Step::Begin(target), Step::Switch(target));
        let close = if self.features.places { Step::Close } else { Step::End };
        self.random.pick(&[begin, begin, begin, switch, switch, Step::End, close, Step::Reset])
    }

    /// A script that always gets on: it never both gives text back and keeps the token open.
    fn steps(&mut self) -> Vec<Step> {
        let (mut steps, count) = (Vec::new(), self.random.between(1, 3));
        if self.maybe(self.features.conditions, 2) {
            steps.push(self.change());
            steps.extend((self.features.places && count == 1).then_some(Step::Opener));
        }
        let mut moves = vec![Step::Input(count), Step::Peek(count), Step::Remainder, Step::Emit];
        moves.extend(self.features.cursor.then(|| Step::Bump(self.random.below(5))));
        moves.extend([Step::Unput(count), Step::Less].into_iter().filter(|_| self.gives_back));
        while steps.len() < 3 && self.maybe(self.features.cursor, 3) {
            steps.push(self.random.pick(&moves));
        }
        if self.maybe(self.features.places, 6) {
            steps.push(Step::EmitAt);
        }
        if self.maybe(self.features.layout, 8) {
            steps.push(self.random.pick(&[
                Step::PauseIndent,
                Step::ResumeIndent,
                Step::ResumeIndent,
            ]));
        }
        if self.maybe(self.features.reject, 2) {
            let reject = Step::RejectUnless(self.random.pick(&[0, 2, 2, 3]));
            steps.insert(self.random.between(0, steps.len()), reject);
        }
        if self.maybe(self.features.places, 6) {
            steps.insert(0, Step::SetLine(self.random.pick(&[1, 2, 100])));
        }
        let gives_back = steps.iter().any(|step| matches!(step, Step::Unput(_) | Step::Less));
        if self.maybe(self.features.cursor && self.holds && !gives_back, 6) {
            steps.push(Step::More);
        } else if self.maybe(self.features.pushes, 3) {
            steps.push(Step::Push(self.random.pick(&self.symbols)));
        }
        steps
    }

    /// The pattern of a new rule.
    pub fn pattern(&mut self) -> Expr {
        self.is_lazy = self.maybe(self.features.lazy, 2);
        self.groups = 0;
        self.most_groups = if self.maybe(self.features.groups, 2) { GROUPS } else { 0 };
        let depth = self.random.below(4);
        if self.random.one_in(6) { self.delimited() } else { self.expr(depth) }
    }

    /// How many groups the last pattern has.
    pub fn groups(&self) -> usize {
        self.groups
    }

    /// A string or a comment: what makes long tokens, and lanes that start in the wrong state.
    fn delimited(&mut self) -> Expr {
        let mark = self.random.pick(&self.symbols);
        let delimiter = Expr::Concat(vec![Expr::symbol(mark); self.random.pick(&[1, 1, 3])]);
        let inside =
            Expr::Either(vec![self.all_but(mark), Expr::Concat(vec![self.set(), self.set()])]);
        let body = Box::new(if self.random.one_in(3) { inside } else { self.all_but(mark) });
        let inside = Expr::Repeat { body, min: 0, max: None, is_lazy: self.is_lazy };
        let open = if self.random.one_in(3) { self.set() } else { delimiter.clone() };
        Expr::Concat(vec![open, inside, delimiter])
    }

    fn all_but(&self, symbol: Symbol) -> Expr {
        Expr::Set { ranges: vec![(symbol, symbol)], is_negated: true }
    }

    fn expr(&mut self, depth: usize) -> Expr {
        let is_ordered =
            (self.is_lazy || self.groups.max(self.most_groups) > 0) && !self.features.any_order;
        if self.groups < self.most_groups && self.random.one_in(4) {
            self.groups += 1;
            return Expr::Group(Some(self.groups - 1), Box::new(self.expr(depth)));
        }
        let count = self.random.between(2, 3);
        match if depth == 0 { 0 } else { self.random.below(9) } {
            0 if self.maybe(self.features.looks, 5) => Expr::Look(self.look()),
            0 => self.set(),
            1..4 => Expr::Concat((0..count).map(|_| self.expr(depth - 1)).collect()),
            4 | 5 => {
                // Groups keep the regex parser from joining the starts of branches.
                let wrap = |part| if is_ordered { Expr::Group(None, Box::new(part)) } else { part };
                Expr::Either((0..count).map(|_| wrap(self.expr(depth - 1))).collect())
            }
            _ => {
                let mut body = self.expr(depth - 1);
                if is_ordered && body.can_be_empty() {
                    body = Expr::Concat(vec![body, self.set()]);
                }
                let min = self.random.pick(&[0, 0, 1, 1, 1, 2]);
                let max = self.random.one_in(3).then(|| (min + self.random.below(3)).max(1));
                let is_lazy = self.maybe(self.is_lazy && max != Some(min), 2);
                Expr::Repeat { body: Box::new(body), min, max, is_lazy }
            }
        }
    }

    fn set(&mut self) -> Expr {
        let [a, b] = [(); 2].map(|()| self.random.pick(&self.symbols));
        let is_negated = self.random.one_in(3);
        match self.random.below(10) {
            0 if self.features.classes => Expr::Word,
            1 if self.features.classes && self.features.bytes => Expr::Encoded(vec!['a', 'é', '€']),
            0..3 => Expr::Set { ranges: vec![(a, a), (b, b)], is_negated },
            // No range covers all, since the complement would be empty.
            3 if a.min(b) > 0 => Expr::Set { ranges: vec![(a.min(b), a.max(b))], is_negated },
            4 => self.all_but(a),
            _ => Expr::symbol(a),
        }
    }

    fn look(&mut self) -> Look {
        use WordEdge::{Any, End, EndHalf, None, Start, StartHalf};
        let edge = self.random.pick(&[Any, Any, None, Start, End, StartHalf, EndHalf]);
        let word = Look::Word { edge, is_ascii: self.features.bytes || !self.random.one_in(4) };
        let lines = [Look::LineStart, Look::LineEnd];
        self.random.pick(&[lines, lines, [Look::Start, Look::End], [word; 2], [word; 2]].concat())
    }
}
