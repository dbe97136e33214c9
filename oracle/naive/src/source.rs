//! Spells random grammars as Rust, for the share that goes through the macros themselves.

use super::draw::{self, Draw, Features};
use super::enums;
use super::expr::Expr;
use super::random::Random;
use super::spec::{CONDITIONS, Context, Rule, Spec, Step, Trigger, Value};

/// The seeds that go through `lexer!`, and through the derive.
pub const LEXERS: std::ops::Range<u64> = 5000..5024;
pub const ENUMS: std::ops::Range<u64> = 6000..6004;
/// The seeds of the pairs of enums with callbacks.
pub const PAIRS: std::ops::Range<u64> = 0..6;

/// A grammar that the derive can say too: bare rules that take some text, and leave none over.
pub fn enum_spec(seed: u64) -> Spec {
    let mut spec = Draw::new(Random(seed), Features::default()).spec();
    let any = Expr::Set { ranges: vec![(0, 0x10_FFFF)], is_negated: false };
    spec.rules.retain(|rule| {
        rule.is_bare() && matches!(&rule.trigger, Trigger::Pattern(head, _) if !head.can_be_empty())
    });
    spec.rules.push(draw::bare(vec![0], Trigger::Pattern(any, Context::None)));
    spec
}

/// The arrays `LEXERS`, `ENUMS` and `PAIRS`, with an entry for each seed.
pub fn all() -> String {
    let lexers: String = LEXERS.map(|seed| lexer(&draw::spec(seed))).collect();
    let enums: String = ENUMS.map(|seed| derive(&enum_spec(seed))).collect();
    let pairs: String = PAIRS.map(|seed| enums::source::pair(&enums::draw::pair(seed))).collect();
    format!(
        "pub const LEXERS: &[Lexer] = &[{lexers}];
        pub const ENUMS: &[Derived] = &[{enums}];
        pub const PAIRS: &[Subject] = &[{pairs}];"
    )
}

fn derive(spec: &Spec) -> String {
    let (mut skips, mut variants) = (String::new(), String::new());
    for (index, rule) in spec.rules.iter().enumerate() {
        let Trigger::Pattern(head, _) = &rule.trigger else { continue };
        let pattern =
            format!("r\"{}\", priority = {}, allow_greedy = true", head.regex(), 99 - index);
        match rule.value {
            Value::Nothing => skips += &format!("#[lexlane(skip({pattern}))]\n"),
            _ => variants += &format!("#[regex({pattern})] R{index} = {index},\n"),
        }
    }
    format!(
        "|input| {{ #[derive(Lex)] {skips} enum Token {{ {variants} }}
            Token::lexer(input).spanned().map(|(token, span)| (What::Token(token.unwrap() as usize), span)).collect()
        }},\n"
    )
}

fn lexer(spec: &Spec) -> String {
    format!("|_, chunks| {{ lexer! {{ {} }} record!(Lexer, chunks) }},\n", block(spec))
}

/// What stands inside `lexer!`.
pub fn block(spec: &Spec) -> String {
    let options = [(spec.first_match, "first_match,"), (!spec.is_text, "bytes,")];
    let options: String = options.iter().filter(|option| option.0).map(|option| option.1).collect();
    let declare = |(&is_exclusive, name)| {
        format!("{} {name};", if is_exclusive { "exclusive" } else { "inclusive" })
    };
    let conditions: String = spec.exclusive.iter().zip(CONDITIONS).skip(1).map(declare).collect();
    let rules = spec.rules.iter().enumerate().map(|(index, rule)| self::rule(spec, index, rule));
    let (field, before) = match has_before(spec) {
        true => (
            "before: Option<lexlane::Span> = None",
            "before { assert_eq!(self.before.replace(lex.span()), None) }",
        ),
        false => ("", ""),
    };
    format!(
        "#[lexlane({options})] struct Lexer {{ calls: Vec<lexlane_oracle::naive::record::Call> = Vec::new(), {field} }}
            type Token = usize; type Error = usize; {conditions} {before}\n{}",
        rules.collect::<String>()
    )
}

/// Whether the lexer has a `before` block. Each action then checks that it has had just one turn.
fn has_before(spec: &Spec) -> bool {
    spec.rules.len().is_multiple_of(4)
}

fn rule(spec: &Spec, index: usize, rule: &Rule) -> String {
    let value = match rule.value {
        Value::Nothing => "()".into(),
        Value::Token => format!("{index}_usize"),
        Value::Error => format!("Err({index}_usize)"),
        Value::ErrorAt => "Err(lex.error_at(lex.text().tail(lex.span()), \"\"))".into(),
    };
    let check = match rule.trigger {
        _ if !has_before(spec) => "",
        Trigger::Pattern(..) => "assert_eq!(self.before.take(), Some(lex.span()));",
        Trigger::Event(_) => "assert_eq!(self.before, None);",
    };
    if rule.is_bare() {
        let action = if has_before(spec) { format!("{{ {check} {value} }}") } else { value };
        return format!("{} => {action},\n", rule.heading());
    }
    let step = |step: &Step| match *step {
        Step::Begin(condition) => format!("lex.begin({});", CONDITIONS[condition]),
        Step::Switch(condition) => format!("lex.switch({});", CONDITIONS[condition]),
        Step::End => "lex.end();".into(),
        Step::Reset => "lex.reset();".into(),
        Step::Close => "lex.close();".into(),
        Step::Opener => "call.read_span(lex.opener());".into(),
        Step::RejectUnless(count) => {
            format!("if {count} == 0 || !call.len.is_multiple_of({count}) {{ reject!() }}")
        }
        Step::Input(count) => format!("call.read.extend(lex.input({count}).raw());"),
        Step::Peek(count) => format!("call.read.extend(lex.peek({count}).raw());"),
        Step::Bump(len) => format!("lex.bump({len});"),
        Step::Remainder => "call.read.extend(lex.remainder().raw());".into(),
        Step::Unput(count) => {
            format!("if lex.text().widths().nth({count}).is_some() {{ lex.unput({count}) }}")
        }
        Step::Less => "lex.less(lex.text().widths().take(1).sum());".into(),
        Step::More => "lex.more();".into(),
        Step::Emit => format!("lex.emit({index}_usize);"),
        Step::EmitAt => format!("lex.emit_at(lex.text().tail(lex.span()), {index}_usize);"),
        Step::SetLine(line) => format!("lex.set_line({line});"),
        Step::Push(symbol) => {
            let text = if spec.is_text { "str" } else { "[u8]" };
            let bytes = spec.encode(&[symbol]);
            format!("if lex.span().len() > 1 {{ lex.push_text(<{text}>::of(&{bytes:?})) }}")
        }
        Step::PauseIndent => "lex.pause_indent();".into(),
        Step::ResumeIndent => "lex.resume_indent();".into(),
    };
    let groups: String = (0..rule.groups).map(|number| format!("g{number}.into(),")).collect();
    format!(
        "{} needs {} => {{ {check} self.calls.push(call!(lex, {index}, [{groups}]));
            let call = self.calls.last_mut().unwrap(); {} {value} }},\n",
        rule.heading(),
        rule.needs(),
        rule.steps.iter().map(step).collect::<String>(),
    )
}
