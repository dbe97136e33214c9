//! Spells a pair of enums as Rust. The tests supply the macros `functions!`, which has the body of
//! the callbacks, and `subject!`, which makes the calls on the lexers.

use super::script::{Change, NO_RULE};
use super::shapes::{Owner, Shape};
use super::spec::{Action, Enum, Form, Pair, Reach, Rule};
use crate::expr::Expr;
use crate::spec::{CONDITIONS, Context};

/// An entry of an array of `Subject`.
pub fn pair([first, second]: &Pair) -> String {
    let text = if first.base.is_text { "str" } else { "[u8]" };
    let conditions = |one: &Enum, name: &str| match one.base.exclusive.len() {
        1 => "[]".into(),
        count => {
            let path = |condition| format!("{name}Condition::{condition},");
            format!("[{}]", String::from_iter(CONDITIONS[..count].iter().map(path)))
        }
    };
    format!(
        "{{ {} {} functions!(OnFirst, FirstOf {}, SecondOf);
        functions!(OnSecond, SecondOf {}, FirstOf); subject!({text}) }},\n",
        Speller { one: first, name: "First", text }.item(),
        Speller { one: second, name: "Second", text }.item(),
        conditions(first, "First"),
        conditions(second, "Second"),
    )
}

struct Speller<'a> {
    one: &'a Enum,
    name: &'a str,
    text: &'a str,
}

impl Speller<'_> {
    /// The enum, its alias `NameOf<'s>`, and its method `plain`, which gives a `Token`.
    fn item(&self) -> String {
        let Self { one, name, text } = self;
        let borrows = one.rules.iter().any(|rule| matches!(rule.action, Action::Text));
        let lifetime = if borrows { "<'s>" } else { "" };
        let (mut options, mut variants, mut arms) = (self.options(), String::new(), String::new());
        for (index, rule) in one.rules.iter().enumerate() {
            let arguments = self.arguments(index, rule);
            let (field, binding, value) = match rule.action {
                Action::Skip | Action::Callback(Shape { owner: Owner::Skip, .. }, _) => {
                    options += &format!("#[lexlane(skip({arguments}))]\n");
                    continue;
                }
                Action::Text => (format!("(&'s {text})"), "(text)", "digest(text.as_ref())"),
                Action::Callback(Shape { owner: Owner::Field, .. }, _) => {
                    ("(u64)".into(), "(value)", "value")
                }
                Action::Unit | Action::Callback(..) => (String::new(), "", "0"),
            };
            let attribute =
                if matches!(rule.form, Form::Pattern(..)) { "regex" } else { "lexlane" };
            variants += &format!("#[{attribute}({arguments})] R{index}{field},\n");
            arms += &format!("Self::R{index}{binding} => Token({index}, {value}),");
        }
        format!(
            "#[derive(Lex, Clone)] {options} enum {name}{lifetime} {{ {variants} Other }}
            type {name}Of<'s> = {name}{lifetime};
            impl{lifetime} {name}{lifetime} {{
                fn plain(&self) -> Token {{ match *self {{ {arms} Self::Other => Token({NO_RULE}, 0) }} }}
            }}\n"
        )
    }

    fn options(&self) -> String {
        let Enum { base, max_depth, on_error, .. } = self.one;
        let mut options = format!("extras = Script, max_condition_depth = {max_depth},");
        options += if base.is_text { "" } else { "utf8 = false," };
        for (&is_exclusive, name) in base.exclusive.iter().zip(CONDITIONS).skip(1) {
            options +=
                &format!("{}({name}),", if is_exclusive { "exclusive" } else { "inclusive" });
        }
        options += &match on_error {
            Some(reach) => {
                let callback =
                    self.callback(NO_RULE, *reach, "Failure", "Failure::OfErrorCallback(value)");
                format!("error(Failure, {callback})")
            }
            None => "error = Failure".into(),
        };
        format!("#[lexlane({options})]\n")
    }

    fn arguments(&self, index: usize, rule: &Rule) -> String {
        let prefix = if self.one.base.is_text { "r" } else { "br" };
        let regex = |expr: &Expr| format!("{prefix}\"(?m){}\"", expr.regex());
        let mut all = vec![match &rule.form {
            Form::Pattern(head, _) => regex(head),
            Form::Unmatched => "unmatched".into(),
            Form::Eof => "eof".into(),
        }];
        if let Action::Callback(shape, reach) = rule.action {
            let arm = |(number, (_, value))| format!("{number} => {value},");
            let arms = String::from_iter(shape.values.iter().copied().enumerate().map(arm));
            let body =
                format!("match value % {} {{ {arms} _ => unreachable!() }}", shape.values.len());
            let output = shape.output.replace('$', &format!("{}Of<'s>", self.name));
            all.push(self.callback(index, reach, &output, &body.replace('$', self.name)));
        }
        if let Form::Pattern(_, context) = &rule.form {
            all.push(format!("priority = {}, allow_greedy = true", 99 - index));
            all.extend(match context {
                Context::None => None,
                Context::Before(tail) => Some(format!("before = {}", regex(tail))),
                Context::NotBefore(tail) => Some(format!("not_before = {}", regex(tail))),
            });
        }
        if self.one.base.exclusive.len() > 1 {
            let names = Vec::from_iter(rule.conditions.iter().map(|&id| CONDITIONS[id]));
            all.push(format!("in({})", names.join(", ")));
        }
        all.extend(rule.then.map(|change| match change {
            Change::Begin(id) => format!("then = begin({})", CONDITIONS[id]),
            Change::Switch(id) => format!("then = switch({})", CONDITIONS[id]),
            Change::End => "then = end".into(),
            Change::Reset => "then = reset".into(),
        }));
        all.join(", ")
    }

    /// A closure whose `body` has the `value` of its orders, and its `needs`.
    fn callback(&self, rule: usize, reach: Reach, output: &str, body: &str) -> String {
        let value = match reach {
            Reach::Local => format!(
                "let place = if lex.extras.asks_place {{ Some((lex.line(), lex.column())) }} else {{ None }};
                let (span, text) = (lex.span(), digest(lex.slice().as_ref()));
                let stack = (lex.conditions().count(), lex.condition() as usize);
                let value = lex.extras.orders(Sight {{ rule: {rule}, span, text, place, stack }}, 1).value;"
            ),
            _ => format!("let value = On{}::obey(lex, {rule}, Reach::{reach:?});", self.name),
        };
        let needs = match reach {
            Reach::Local | Reach::All => String::new(),
            Reach::Count(count) => format!(", needs = {count}"),
            Reach::Modulo(modulus) => format!(", needs = |lex| lex.slice().len() % {modulus}"),
        };
        format!("|lex| -> {output} {{ {value} {body} }}{needs}")
    }
}
