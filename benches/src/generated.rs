//! Texts of which no package has enough. Each is the same in every run.

/// Choices from a linear congruential generator.
struct Choices(u64);

impl Choices {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    fn word_of(&mut self, words: &'static str) -> &'static str {
        let words: Vec<_> = words.split(' ').collect();
        words[self.below(words.len())]
    }
}

pub fn huge_json_string() -> String {
    format!("\"{}\"", "twenty bytes of text".repeat(1_000_000))
}

/// Queries in Cypher, one on each line.
pub fn cypher_queries() -> String {
    const SHAPES: [&str; 5] = [
        "MATCH (%n:%L) RETURN %n.%p, %n.%p LIMIT 25",
        "MATCH (%n:%L {%p: %v})-[:%R]->(%n) WHERE %n.%p %c %v RETURN %n.%p ORDER BY %n.%p DESC",
        "MATCH (%n)-[:%R]->(%n:%L) WHERE %n.%p %c %v AND %n.%p %c %v SET %n.%p = %v",
        "CREATE (%n:%L {%p: %v, %p: %v})-[:%R]->(%n:%L)",
        "MATCH (%n:%L) WHERE %n.%p %c %v DETACH DELETE %n",
    ];
    let (mut choices, mut text) = (Choices(1), String::new());
    for _ in 0..5_000 {
        let mut parts = SHAPES[choices.below(SHAPES.len())].split('%');
        text.extend(parts.next());
        for (hole, rest) in parts.map(|part| part.split_at(1)) {
            text += choices.word_of(match hole {
                "n" => "a b n m user item other",
                "L" => "Person Company City Product Order Device",
                "R" => "KNOWS OWNS WORKS_AT LIVES_IN BOUGHT",
                "p" => "name age title price status created_at email",
                "c" => "= <> < >=",
                _ => "7 1984 20417 0.5 93.25 true $id $since 'open' 'Lisbon' 'north-west'",
            });
            text += rest;
        }
        text.push('\n');
    }
    text
}

/// One line of Lua with a long comment after every statement.
pub fn lua_on_one_line() -> String {
    let mut choices = Choices(2);
    let mut word = || choices.word_of("x n count total index value offset result");
    (0..2_000).map(|_| format!("{} = {} --[[ the {} ]] ", word(), word(), word())).collect()
}

/// Distinct words of two to four syllables, which share few letters at their starts.
pub fn key_words(count: usize) -> Vec<String> {
    let (mut choices, mut words) = (Choices(3), std::collections::BTreeSet::new());
    while words.len() < count {
        let mut word = String::new();
        for _ in 0..2 + choices.below(3) {
            word += choices.word_of("b c ch d f g h k l m n p pr qu r s st t tr v w");
            word += choices.word_of("a e i o u al en er in or");
        }
        words.insert(word);
    }
    words.into_iter().collect()
}
