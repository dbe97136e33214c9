//! Runs scripts and collects records, through the public interface alone.

use std::fmt::Display;
use std::ops::Range;

use lexlane::{Error, ErrorKind};

use crate::naive::record::{Item, What};
use crate::naive::spec::CONDITIONS;

/// An input: `str` or `[u8]`.
pub trait Input: AsRef<[u8]> + AsRef<Self> {
    fn of(bytes: &[u8]) -> &Self;

    fn raw(&self) -> &[u8] {
        self.as_ref()
    }

    /// The length of each character.
    fn widths(&self) -> impl Iterator<Item = usize>;

    /// `span`, which is this text's, without the first character. A lone carriage return stays,
    /// since the line of the place after it depends on a byte that may not have arrived.
    fn tail(&self, span: Range<usize>) -> Range<usize> {
        span.start + self.widths().next().filter(|_| self.raw() != b"\r").unwrap_or(0)..span.end
    }

    /// Where `part` lies, counted from the start of this text.
    fn range_of(&self, part: &Self) -> Range<usize> {
        let start = part.raw().as_ptr().addr() - self.raw().as_ptr().addr();
        start..start + part.raw().len()
    }
}

impl Input for str {
    fn of(bytes: &[u8]) -> &Self {
        str::from_utf8(bytes).expect("the inputs of a grammar of text are UTF-8")
    }

    fn widths(&self) -> impl Iterator<Item = usize> {
        self.chars().map(char::len_utf8)
    }
}

impl Input for [u8] {
    fn of(bytes: &[u8]) -> &Self {
        bytes
    }

    fn widths(&self) -> impl Iterator<Item = usize> {
        self.iter().map(|_| 1)
    }
}

/// An item of a lexer whose tokens and errors are the numbers of their rules.
pub fn item(
    result: Result<usize, Error<impl Display>>,
    span: Range<usize>,
    place: (usize, usize),
) -> Item {
    let error = match result {
        Ok(rule) => return Item { what: What::Token(rule), span, place },
        Err(error) => error,
    };
    let what = match *error.kind() {
        ErrorKind::Action(ref rule) => What::Error(rule.to_string().parse().expect("a number")),
        ErrorKind::Unmatched(_) | ErrorKind::UnmatchedByte(_) => What::Unmatched,
        ErrorKind::Unclosed(name) => What::Unclosed(name),
        ErrorKind::UnclosedDynamic(ref name) => {
            What::Unclosed(CONDITIONS.into_iter().find(|known| known == name).unwrap_or_default())
        }
        ErrorKind::Message(_) => What::Message,
        ErrorKind::Unfinished => What::Unfinished,
        ErrorKind::Margin(blank) => What::Margin(blank),
        ErrorKind::Indentation => What::Indentation,
        ErrorKind::Misuse(_) => What::Misuse,
        _ => What::Other(error.to_string()),
    };
    Item { what, span: error.span(), place: (error.line(), error.column()) }
}

/// Adds the items of `$run` to `$items`.
#[macro_export]
macro_rules! drain {
    ($run:expr, $items:expr) => {
        while let Some(result) = $run.next() {
            $items.push($crate::real::script::item(
                result,
                $run.span(),
                ($run.line(), $run.column()),
            ));
        }
    };
}

/// The [`Call`](crate::naive::record::Call) of an action that has just begun.
#[macro_export]
macro_rules! call {
    ($lex:ident, $rule:expr, $groups:expr) => {{
        let text = $lex.text();
        let range = |part| $crate::real::script::Input::range_of(text, part);
        $crate::naive::record::Call {
            rule: $rule,
            span: $lex.span(),
            place: ($lex.line(), $lex.column()),
            len: range(text).len(),
            stack: ($lex.conditions().len(), $lex.condition() as usize),
            groups: $groups.iter().map(|group: &Option<_>| group.map(range)).collect(),
            read: Vec::new(),
        }
    }};
}

/// Does the [`Step`](crate::naive::spec::Step) of a rule in `$spec`, and says whether the action goes
/// on. `$text` is the input's type, and `$conditions` lists the conditions.
#[macro_export]
macro_rules! step {
    ($step:expr, $lex:ident, $call:expr, $spec:expr, $text:ty, $conditions:expr) => {{
        use $crate::naive::spec::Step;
        use $crate::real::script::Input;
        let mut goes_on = true;
        match $step {
            Step::Begin(condition) => $lex.begin($conditions[condition]),
            Step::Switch(condition) => $lex.switch($conditions[condition]),
            Step::End => $lex.end(),
            Step::Reset => $lex.reset(),
            Step::Close => $lex.close(),
            Step::Opener => $call.read_span($lex.opener()),
            Step::RejectUnless(count) => goes_on = count > 0 && $call.len.is_multiple_of(count),
            Step::Input(count) => $call.read.extend(Input::raw($lex.input(count))),
            Step::Peek(count) => $call.read.extend(Input::raw($lex.peek(count))),
            Step::Bump(len) => $lex.bump(len),
            Step::Remainder => $call.read.extend(Input::raw($lex.remainder())),
            Step::Unput(count) if $lex.text().widths().nth(count).is_some() => $lex.unput(count),
            Step::Less => $lex.less($lex.text().widths().take(1).sum()),
            Step::More => $lex.more(),
            Step::Emit => $lex.emit($call.rule),
            Step::EmitAt => $lex.emit_at($lex.text().tail($lex.span()), $call.rule),
            Step::SetLine(line) => $lex.set_line(line),
            Step::Push(symbol) if $lex.span().len() > 1 => {
                $lex.push_text(<$text>::of(&$spec.encode(&[symbol])));
            }
            Step::PauseIndent => $lex.pause_indent(),
            Step::ResumeIndent => $lex.resume_indent(),
            Step::Unput(_) | Step::Push(_) => {}
        }
        goes_on
    }};
}
