//! The errors of a run.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::convert::Infallible;
use core::fmt::{self, Debug, Display, Formatter};

use crate::cold_drop::ColdDrop;
use crate::malformed::Malformed;
use crate::position::{Lines, Place, Site, Span, View};
use crate::printable::Printable;
use crate::text::Text;

/// An error of a run, and where it is. It is one pointer wide.
///
/// `E` is the lexer's `type Error`. Without one, it is the text of the action's error.
#[derive(Clone, PartialEq, Eq)]
pub struct Error<E = String>(ColdDrop<Inner<E>>);

#[derive(Clone, PartialEq, Eq)]
struct Inner<E> {
    kind: ErrorKind<E>,
    site: Site,
}

/// What went wrong. Lexing can go on after each of these, except where it says otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind<E = String> {
    /// No rule matches at this character.
    Unmatched(char),
    /// No rule of a `bytes` lexer matches at this byte.
    UnmatchedByte(u8),
    /// An action returned this error, by `Err` or `?`.
    Action(E),
    /// An action returned [`Context::error`](crate::public::Context::error) with this text, or a
    /// parser gave it.
    Message(String),
    /// A [`Cursor`](crate::public::Cursor) met something else than its parser asked for.
    Expected {
        /// What the parser asked for, as the message shows it.
        expected: String,
        /// What was there, as the message shows it.
        found: String,
    },
    /// The input ended inside this exclusive condition. The position is where it began.
    Unclosed(&'static str),
    /// [`Unclosed`](Self::Unclosed) in a grammar that was built at run time, whose names do not last.
    #[cfg(feature = "dynamic")]
    UnclosedDynamic(String),
    /// A line's margin lies between two open levels of indentation.
    Indentation,
    /// A line's margin has this white space, which is no space, tab or form feed.
    Margin(char),
    /// The input ended while [`more`](crate::public::Context::more) held this text.
    Unfinished,
    /// The input is not valid in its encoding.
    Malformed(Malformed),
    /// The lexer was used in a way that cannot work.
    Misuse(Misuse),
    /// This limit, which has this value, was passed. The run ends.
    Limit(Limit, usize),
    /// The reader failed, with this kind and text. The run ends, unless it is `WouldBlock` or
    /// `TimedOut`.
    #[cfg(feature = "std")]
    Io(std::io::ErrorKind, String),
}

/// A call that cannot work. It has no effect, and the error takes the place of the action's token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Misuse {
    /// `end` on the last entry of the condition stack.
    EndOfLastCondition,
    /// `less` past the end of the text, or inside a character.
    Less,
    /// `bump` past the end of the input, or into a character.
    Bump,
    /// `emit_at` or `error_at` with a span that starts outside the text that the run still has.
    Span,
    /// `close` while no token has opened the current condition.
    Close,
    /// `input`, `peek` or `bump` further than the rule's `needs`.
    ReadPastNeeds,
    /// `input` or `peek` after `push_text` or `include` in the same action.
    ReadAfterPush,
    /// `resume_indent` without a `pause_indent`.
    ResumeIndent,
    /// `continue_` or `finish` while no run is under way.
    NotStarted,
    /// A run was cloned while it held a token or an error that is not `Clone`.
    NotClone,
    /// More input after a limit or a reader's failure has ended the run.
    Ended,
    /// A parser changed the condition after it had peeked at an action that used state which is not
    /// `Clone`.
    CannotRewind,
}

/// A limit of a run. The option that sets each is its name in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// Entries on the condition stack.
    MaxConditionDepth,
    /// Open levels of indentation.
    MaxIndentDepth,
    /// Sources that `include` has opened and that have not ended.
    MaxIncludeDepth,
    /// Bytes that `push_text` adds while no input is read.
    MaxPushedLen,
    /// Bytes of an unfinished token, when the input arrives in pieces.
    MaxTokenLen,
    /// Actions in a row that make no progress.
    MaxStalls,
}

/// What [`Context::error`](crate::public::Context::error) gives, to return in an `Err`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub(crate) text: String,
    /// What it is about, if that is not the token.
    pub(crate) span: Option<Span>,
}

impl Message {
    /// An error that is not placed yet. Its site is not counted if it has a span of its own.
    pub(crate) fn into_error<E>(self) -> Error<E> {
        let site = self.span.map_or(Site::START, |span| Site { span, ..Site::default() });
        Error::new(ErrorKind::Message(self.text), site)
    }
}

/// Gives errors their lines and columns, for a parser that reports only offsets.
///
/// It remembers what it has counted, so many errors in one input take linear time in all, in any order.
#[derive(Clone)]
pub struct Locator<'s> {
    view: View<'s>,
    lines: Lines,
    /// The counter at each multiple of [`Locator::SPACING`] that it has passed, but for 0.
    milestones: Vec<Lines>,
}

impl<'s> Locator<'s> {
    const SPACING: usize = 4096;

    /// A locator for errors in `input`.
    pub fn new<X: Text + ?Sized>(input: &'s X) -> Self {
        Self {
            view: View::whole(input.raw(), X::IS_TEXT),
            lines: Lines::NEW,
            milestones: Vec::new(),
        }
    }

    /// An error with this message at these byte offsets.
    pub fn error<E>(&mut self, span: Span, message: impl Display) -> Error<E> {
        Error::new(ErrorKind::Message(message.to_string()), self.site(span))
    }

    pub(crate) fn site(&mut self, span: Span) -> Site {
        let at = span.start.min(self.view.bytes.len());
        let cell = at / Self::SPACING;
        while self.milestones.len() < cell {
            let mut lines = self.milestones.last().copied().unwrap_or(Lines::NEW);
            self.view.place(&mut lines, (self.milestones.len() + 1) * Self::SPACING);
            self.milestones.push(lines);
        }
        if !(cell * Self::SPACING..=at).contains(&self.lines.offset()) {
            self.lines = self.milestones[..cell].last().copied().unwrap_or(Lines::NEW);
        }
        Site { span, place: self.view.place(&mut self.lines, at), source: None }
    }

    /// Whether `input` is the one that it was made for.
    pub(crate) fn is_for(&self, input: &[u8]) -> bool {
        core::ptr::eq(self.view.bytes, input)
    }
}

/// An error that comes from the runtime, not from an action.
pub(crate) type Fault = ErrorKind<Infallible>;

impl<E> Error<E> {
    #[inline(always)]
    pub(crate) fn new(kind: ErrorKind<E>, site: Site) -> Self {
        Self(ColdDrop::new(Box::new(Inner { kind, site })))
    }

    /// The error for a character that no rule takes.
    #[inline(always)]
    pub(crate) fn unmatched(character: char, span: Span, place: Place) -> Self {
        // With the allocation first, the fields go straight into it and not by way of the stack.
        let room = Box::new_uninit();
        let site = Site { span, place, source: None };
        Self(ColdDrop::new(Box::write(room, Inner { kind: ErrorKind::Unmatched(character), site })))
    }

    #[inline(never)]
    pub(crate) fn from_fault(fault: Fault, site: Site) -> Self {
        Self::new(fault.map(|&never| match never {}), site)
    }

    pub(crate) fn site(&self) -> &Site {
        &self.0.site
    }

    pub(crate) fn set_site(&mut self, site: Site) {
        self.0.site = site;
    }

    /// An error with this message at these byte offsets of `input`, for a parser that reports only
    /// offsets. It counts the lines before them, so for many errors use a [`Locator`].
    pub fn at<X: Text + ?Sized>(input: &X, span: Span, message: impl Display) -> Self {
        let (view, mut lines) = (View::whole(input.raw(), X::IS_TEXT), Lines::NEW);
        let place = view.place(&mut lines, span.start.min(view.bytes.len()));
        Self::new(ErrorKind::Message(message.to_string()), Site { span, place, source: None })
    }

    /// What went wrong.
    pub fn kind(&self) -> &ErrorKind<E> {
        &self.0.kind
    }

    /// Takes the kind out, and with it an action's own error.
    pub fn into_kind(self) -> ErrorKind<E> {
        self.0.into_inner().kind
    }

    /// The bytes of the source that the error is about.
    pub fn span(&self) -> Span {
        self.0.site.span.clone()
    }

    /// The line of the span's start, from 1.
    pub fn line(&self) -> usize {
        self.0.site.place.line
    }

    /// The column of the span's start, from 1, in characters.
    pub fn column(&self) -> usize {
        self.0.site.place.column
    }

    /// The column of the span's start, from 1, in code units of UTF-16.
    pub fn column_utf16(&self) -> usize {
        self.0.site.place.column_utf16()
    }

    /// The name that `include` gave the source, or `None` in the run's own input.
    pub fn source_name(&self) -> Option<&str> {
        self.0.site.source.as_deref()
    }

    /// The same error, with what `convert` makes of an action's own.
    pub(crate) fn map<F>(self, convert: impl FnOnce(E) -> F) -> Error<F> {
        let Inner { kind, site } = self.0.into_inner();
        let kind = match kind {
            ErrorKind::Action(error) => ErrorKind::Action(convert(error)),
            other => other.map(|_| unreachable!()),
        };
        Error::new(kind, site)
    }

    /// A copy whose action error comes from `copy`, if that has one.
    pub(crate) fn try_clone(&self, copy: impl FnOnce(&E) -> Option<E>) -> Option<Self> {
        let kind = match self.kind() {
            ErrorKind::Action(error) => ErrorKind::Action(copy(error)?),
            other => other.map(|_| unreachable!()),
        };
        Some(Self::new(kind, self.site().clone()))
    }
}

impl<E> ErrorKind<E> {
    /// The error for `bytes`, which no rule takes.
    pub(crate) fn unmatched(bytes: &[u8], is_text: bool) -> Self {
        let text = str::from_utf8(bytes).ok().filter(|_| is_text);
        text.and_then(|text| text.chars().next())
            .map_or(Self::UnmatchedByte(bytes[0]), Self::Unmatched)
    }

    pub(crate) fn is_unclosed(&self) -> bool {
        match self {
            Self::Unclosed(_) => true,
            #[cfg(feature = "dynamic")]
            Self::UnclosedDynamic(_) => true,
            _ => false,
        }
    }

    pub(crate) fn map<F>(&self, convert: impl FnOnce(&E) -> F) -> ErrorKind<F> {
        match *self {
            Self::Unmatched(c) => ErrorKind::Unmatched(c),
            Self::UnmatchedByte(byte) => ErrorKind::UnmatchedByte(byte),
            Self::Action(ref error) => ErrorKind::Action(convert(error)),
            Self::Message(ref text) => ErrorKind::Message(text.clone()),
            Self::Expected { ref expected, ref found } => {
                ErrorKind::Expected { expected: expected.clone(), found: found.clone() }
            }
            Self::Unclosed(name) => ErrorKind::Unclosed(name),
            #[cfg(feature = "dynamic")]
            Self::UnclosedDynamic(ref name) => ErrorKind::UnclosedDynamic(name.clone()),
            Self::Indentation => ErrorKind::Indentation,
            Self::Margin(space) => ErrorKind::Margin(space),
            Self::Unfinished => ErrorKind::Unfinished,
            Self::Malformed(flaw) => ErrorKind::Malformed(flaw),
            Self::Misuse(misuse) => ErrorKind::Misuse(misuse),
            Self::Limit(limit, value) => ErrorKind::Limit(limit, value),
            #[cfg(feature = "std")]
            Self::Io(kind, ref text) => ErrorKind::Io(kind, text.clone()),
        }
    }
}

impl<E: Debug> Debug for Error<E> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Error");
        fields.field("kind", self.kind()).field("span", &self.span());
        fields.field("line", &self.line()).field("column", &self.column());
        if let Some(name) = self.source_name() {
            fields.field("source", &name);
        }
        fields.finish()
    }
}

impl<E: Display> Display for Error<E> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // A source's name often comes from the input, which must not steer a terminal.
        if let Some(name) = self.source_name() {
            write!(f, "{}:", Printable(name))?;
        }
        write!(f, "{}:{}: {}", self.line(), self.column(), self.kind())
    }
}

impl<E: Debug + Display> core::error::Error for Error<E> {}

impl<E: Display> Display for ErrorKind<E> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unmatched('\0') => {
                f.write_str("unexpected character '\\0': is the input UTF-16, or binary?")
            }
            Self::Unmatched(c) => write!(f, "unexpected character {c:?}"),
            Self::UnmatchedByte(byte) => write!(f, "unexpected byte b'{}'", byte.escape_ascii()),
            Self::Action(error) => error.fmt(f),
            Self::Message(text) => f.write_str(text),
            Self::Expected { expected, found } => write!(f, "expected {expected}, found {found}"),
            Self::Unclosed(name) => describe_unclosed(name, f),
            #[cfg(feature = "dynamic")]
            Self::UnclosedDynamic(name) => describe_unclosed(&Printable(name), f),
            Self::Indentation => f.write_str("this line's indentation matches no open level"),
            Self::Margin(space) => write!(
                f,
                "this line's margin has U+{:04X}: indent with spaces or tabs",
                u32::from(*space)
            ),
            Self::Unfinished => f.write_str("the input ends inside the token that begins here"),
            Self::Malformed(flaw) => Display::fmt(flaw, f),
            Self::Misuse(misuse) => f.write_str(misuse.text()),
            Self::Limit(limit, value) => limit.describe(*value, f),
            #[cfg(feature = "std")]
            Self::Io(_, text) => write!(f, "cannot read the input: {text}"),
        }
    }
}

fn describe_unclosed(name: &dyn Display, f: &mut Formatter<'_>) -> fmt::Result {
    write!(f, "the input ends inside `{name}`, which begins here")
}

impl Misuse {
    fn text(self) -> &'static str {
        match self {
            Self::EndOfLastCondition => "`end` has no condition to leave: no `begin` is open",
            Self::Less => "`less` was given a length that is past the text or inside a character",
            Self::Bump => "`bump` was given a length that is past the input or inside a character",
            Self::Span => "the span starts outside the text that the run still has",
            Self::Close => "`close` has no condition to leave: no token has opened one",
            Self::Ended => "the run has ended with an error: call `start` to begin another",
            Self::CannotRewind => {
                "the condition cannot change here: a peeked action used state that is not `Clone`, \
                 so make it `Clone`, or say with `keep` or `keep_extras` that it need not be restored"
            }
            Self::ReadPastNeeds => "the action reads further ahead than its rule's `needs` allows",
            Self::ReadAfterPush => "an action cannot read ahead after `push_text` or `include`",
            Self::ResumeIndent => "`resume_indent` has no `pause_indent` to undo",
            Self::NotStarted => "no run is under way: call `start` before `continue_` and `finish`",
            Self::NotClone => "the run was cloned while it held a token that is not `Clone`",
        }
    }
}

impl Limit {
    fn describe(self, value: usize, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::MaxConditionDepth => {
                write!(f, "conditions nest more than {value} deep (`max_condition_depth`)")
            }
            Self::MaxIndentDepth => {
                write!(f, "indentation nests more than {value} deep (`max_indent_depth`)")
            }
            Self::MaxIncludeDepth => {
                write!(f, "included sources nest more than {value} deep (`max_include_depth`)")
            }
            Self::MaxPushedLen => {
                write!(f, "`push_text` adds more than {value} bytes here (`max_pushed_len`)")
            }
            Self::MaxTokenLen => write!(
                f,
                "the token that begins here is still unfinished after {value} bytes \
                 (`max_token_len`); if its action reads ahead, bound that with `needs`"
            ),
            Self::MaxStalls => write!(
                f,
                "the lexer makes no progress: its actions keep giving back or adding text here \
                 (`max_stalls` is {value})"
            ),
        }
    }
}
