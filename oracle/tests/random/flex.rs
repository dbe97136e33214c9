//! Random rule sets with conditions, reject and context, against flex.

use std::fmt::Write;
use std::process::Command;

use lexlane_oracle::naive::draw::{self, Draw, Features};
use lexlane_oracle::naive::expr::Expr;
use lexlane_oracle::naive::random::Random;
use lexlane_oracle::naive::record::What;
use lexlane_oracle::naive::spec::{Context, Opening, Spec, Step, Trigger, Value};
use lexlane_oracle::real::{compile::compile, inputs::Inputs, run};

/// The rule sets in one scanner. Each has conditions of its own.
const BATCH: u64 = 25;

/// A grammar that means the same to flex, whose context is reliable only if it has a fixed length.
fn spec(seed: u64) -> Spec {
    let (conditions, reject) = (seed % 2 == 1, seed % 3 == 1);
    let features = Features { bytes: true, conditions, reject, ..Features::default() };
    let mut draw = Draw::new(Random(seed), features);
    let mut spec = draw.spec();
    spec.rules
        .retain(|rule| matches!(&rule.trigger, Trigger::Pattern(head, _) if !head.can_be_empty()));
    for rule in &mut spec.rules {
        // After a reject flex stays with the matches of the old condition.
        let rejects = rule.steps.iter().any(|step| matches!(step, Step::RejectUnless(_)));
        rule.steps.retain(|step| matches!(step, Step::RejectUnless(_) | Step::Switch(_)));
        rule.steps.retain(|step| !rejects || matches!(step, Step::RejectUnless(_)));
        rule.value = Value::Token;
        if let (Trigger::Pattern(_, context), 0) = (&mut rule.trigger, draw.random.below(5)) {
            *context = Context::Before(Expr::symbol(draw.random.pick(&spec.symbols)));
        }
    }
    let any = Expr::Set { ranges: vec![(0, 255)], is_negated: false };
    let everywhere = (0..spec.exclusive.len()).collect();
    spec.rules.push(draw::bare(everywhere, Trigger::Pattern(any, Context::None)));
    spec
}

fn rules(seed: u64, spec: &Spec) -> String {
    let mut text = String::new();
    for (index, rule) in spec.rules.iter().enumerate() {
        let Trigger::Pattern(head, context) = &rule.trigger else { continue };
        let names = Vec::from_iter(rule.conditions.iter().map(|id| format!("S{seed}_{id}")));
        let tail = match context {
            Context::Before(tail) => format!("/{}", tail.regex()),
            _ => String::new(),
        };
        let step = |step: &Step| match step {
            Step::Switch(id) => format!("BEGIN(S{seed}_{id});"),
            Step::RejectUnless(count @ 1..) => format!("if (yyleng % {count}) REJECT;"),
            _ => "REJECT;".into(),
        };
        let (head, steps) = (head.regex(), rule.steps.iter().map(step).collect::<String>());
        let print = format!(r#"printf("{index}:%d ", (int) yyleng);"#);
        writeln!(text, "<{}>{head}{tail} {{ {steps} {print} }}", names.join(",")).unwrap();
    }
    text.replace("(?:", "(")
}

#[test]
#[ignore = "needs flex and a C compiler"]
fn random_rule_sets() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    for first in (0..300).step_by(BATCH as usize) {
        let [mut conditions, mut all_rules, mut main] = [const { String::new() }; 3];
        let mut cases = Vec::new();
        for (seed, spec) in (first..first + BATCH).map(|seed| (seed, spec(seed))) {
            conditions.extend((0..spec.exclusive.len()).map(|id| format!("%x S{seed}_{id}\n")));
            all_rules += &rules(seed, &spec);
            let compiled = &compile(&spec).unwrap();
            for len in [20, 200, 1500] {
                let mut input =
                    spec.encode(&Inputs::new(compiled).text(&mut Random(seed + len as u64), len));
                // With `REJECT`, flex loses count of its states at a NUL.
                input.retain(|&byte| byte != 0);
                let len = input.len();
                let text: String = input.iter().map(|byte| format!(r"\{byte:03o}")).collect();
                writeln!(
                    main,
                    r#"BEGIN(S{seed}_0); yy_scan_bytes("{text}", {len}); yylex(); puts("");"#
                )
                .unwrap();
                let items = run(compiled, Opening::default(), &[&input]).items;
                let tokens = items.iter().map(|item| match item.what {
                    What::Token(rule) => format!("{rule}:{} ", item.span.len()),
                    _ => format!("{item:?}"),
                });
                cases.push((tokens.collect::<String>(), format!("{spec}{}", input.escape_ascii())));
            }
        }
        // Only a scanner that reads a file makes room for the states that `REJECT` needs.
        let room = "yy_state_buf = malloc(YY_STATE_BUF_SIZE);";
        let source = format!(
            "%option noyywrap 8bit reject\n{conditions}%%\n{all_rules}%%\nint main(void) {{ {room}\n{main}}}\n"
        );
        std::fs::write(folder.join("random.l"), source).unwrap();
        let script = "flex -w -Ca -o random.c random.l && cc -w -o random random.c && ./random";
        let output = Command::new("sh").args(["-c", script]).current_dir(folder).output().unwrap();
        assert!(output.status.success(), "{}", output.stderr.escape_ascii());
        let output = String::from_utf8(output.stdout).unwrap();
        assert_eq!(output.lines().count(), cases.len());
        for (expected, (got, case)) in output.lines().zip(cases) {
            assert_eq!(got, expected, "{case}");
        }
    }
}
