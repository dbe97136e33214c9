//! Lexes random inputs with the same enums on lexlane and on logos.

use crate::enums::{on_lexlane, on_logos};

/// Inputs of every size from empty to several blocks, joined from `pieces`.
pub fn inputs<'a>(pieces: &'a [&'a [u8]]) -> impl Iterator<Item = Vec<u8>> + 'a {
    let mut state = 0x9E37_79B9_7F4A_7C15_u64;
    let mut below = move |bound: usize| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    let counts = (0..400).map(|round| round % 20).chain([100, 300, 1000, 3000, 9000]);
    counts.map(move |count| (0..count).flat_map(|_| pieces[below(pieces.len())]).copied().collect())
}

/// The pieces of a `|`-separated list.
pub fn pieces(list: &[u8]) -> Vec<&[u8]> {
    list.split(|&byte| byte == b'|').collect()
}

macro_rules! agree {
    ($($name:ident: $pieces:expr,)*) => {$(
        #[test]
        fn $name() {
            for input in inputs(&pieces($pieces.as_ref())) {
                let (ours, theirs) = (on_lexlane::$name(&input), on_logos::$name(&input));
                let same = ours.iter().zip(&theirs).take_while(|(a, b)| a == b).count();
                let shown = input[..input.len().min(200)].escape_ascii();
                assert_eq!(ours.get(same), theirs.get(same), "item {same} of \"{shown}\"");
            }
        }
    )*};
}

agree! {
    key_words: "if|iffy|else|_|x|9|.|..|...|=|==|=>| |\n|#|é",
    error_spans: "a|b|c|x|\"|é|è|日|本|🦀|🦊| ",
    json: "{|}|[|]|,|:|true|tru|null|-|0|12|.|e|+|\"|\\|u|ab12|n| |\n",
    priorities: "a|b|ab|é|foo|bar|z|1|٣| ",
    any_case: "select|SeLeCt|k|K|\u{212A}|ſ|s|É|é|from|x|0x|0X|fF| ",
    subpatterns: "0x|0b|1|0|f|_|é|a|-| ",
    assertions: "a|b|end|#|\n|\r\n| |1|é",
    return_types: "a|b|c|d|e|f|g|h|i|j|k|l|m|n|o|p|q|r|0|1|300| |?",
    extras_and_errors: "a|1|999|\n| |!|?|é|#",
    bumps: "\"|\\|a|/*|*/|r|#| |é|<|3",
    morphs: "\"|\\|n|${|}|a|word| |é",
    clones: "a|1|(|)| |/*|*/|?",
    partial: "a|ab|abc|1|.|..| |\"|;|é",
    bytes: b"\xFF|\xFE|\0|a|A|\xC3|\xA9|\xC3\xA9|\x80| |\n",
    type_parameters: "a|1|300| |'|?",
}
