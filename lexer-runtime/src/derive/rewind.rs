//! Gives a token enum's lexer to a parser, with errors that have positions and with look-ahead.

use super::invalid::Invalid;
use super::{Lex, Lexer};
use crate::cursor::{Backup, Effects, Mark, Note, Rewind, TokenSource};
use crate::driver::drive::{self, Drive, Recorder};
use crate::driver::{Change, Driver};
use crate::error::{Error, ErrorKind, Fault};
use crate::grammar::Condition;
use crate::position::{Site, Span};
use crate::tables::RuleId;
use crate::text::{Operations, Text};

/// What it takes to undo an item, beside its [`Mark`].
pub struct Changes<'s, T: Lex<'s>> {
    /// The input before the item, and whether it was partial. A callback can replace the whole lexer.
    source: Option<(&'s T::Source, bool)>,
    extras: Backup<T::Extras>,
}

impl<'s, T: Lex<'s>> Default for Changes<'s, T> {
    fn default() -> Self {
        Self { source: None, extras: Backup::NONE }
    }
}

impl<'s, T: Lex<'s>> Clone for Changes<'s, T> {
    fn clone(&self) -> Self {
        Self { source: self.source, extras: self.extras.duplicate(T::__copy_extras) }
    }
}

/// Adds `extras` to `saved`, if the callback of `rule` may change them.
#[inline(always)]
pub(super) fn save<'s, T: Lex<'s>>(
    rule: RuleId,
    extras: &T::Extras,
    saved: &mut Backup<T::Extras>,
) -> Effects {
    let mut effects = T::__effects(rule);
    if core::mem::take(&mut effects.writes) && size_of::<T::Extras>() > 0 {
        saved.save(&mut effects, T::__prefix_of_extras(rule, extras), || T::__copy_extras(extras));
    }
    effects
}

struct Recording<'a, 's, T: Lex<'s>>(&'a mut Mark, &'a mut Changes<'s, T>);

impl<'s, T: Lex<'s, Source: Text>> Recording<'_, 's, T> {
    #[inline(always)]
    fn take_snapshot(&mut self, lexer: &mut Lexer<'s, T>) {
        self.1.source.get_or_insert((lexer.source, lexer.driver.is_partial()));
        self.0.take_snapshot(&mut lexer.driver, None);
    }
}

impl<'s, T: Lex<'s, Source: Text>> Recorder<Lexer<'s, T>> for Recording<'_, 's, T> {
    fn advance(&mut self, lexer: &mut Lexer<'s, T>) -> Option<RuleId> {
        self.take_snapshot(lexer);
        lexer.advance()
    }

    #[inline(always)]
    fn before(&mut self, lexer: &mut Lexer<'s, T>, rule: RuleId) {
        let effects = save::<T>(rule, &lexer.extras, &mut self.1.extras);
        self.0.note(effects);
        if effects.steers {
            self.take_snapshot(lexer);
        }
    }
}

impl<'s, T: Lex<'s, Source: Text>> Lexer<'s, T> {
    #[cold]
    fn place_error(&mut self, error: T::Error) -> Error<T::Error> {
        let site = self.driver.site(self.source.raw(), T::Source::IS_TEXT, self.driver.token());
        Error::new(ErrorKind::Action(error), site)
    }
}

impl<'s, T: Lex<'s, Source: Text>> TokenSource for Lexer<'s, T> {
    type Token = T;
    type Error = Invalid<T::Error>;
    type Text = T::Source;
    type Condition = T::Condition;
    type State = T::Extras;
    type Run = Self;

    #[inline(always)]
    fn __run(&self) -> &Self {
        self
    }

    #[inline(always)]
    fn __run_mut(&mut self) -> &mut Self {
        self
    }

    fn __report(&self, error: Error<T::Error>) -> Error<Invalid<T::Error>> {
        Invalid::report::<T>(error, &self.source.raw()[self.driver.token()])
    }
}

impl<'s, T: Lex<'s, Source: Text>> Rewind for Lexer<'s, T> {
    type Token = T;
    type Error = T::Error;
    type Text = T::Source;
    type Condition = T::Condition;
    type State = T::Extras;
    type Note = Note<'s, T::Source>;
    type Changes = Changes<'s, T>;

    const REWINDS: bool = T::Condition::ALL.len() > 1;

    #[inline(always)]
    fn pull(&mut self) -> Option<Result<T, Error<T::Error>>> {
        Some(self.next()?.map_err(|error| self.place_error(error)))
    }

    #[inline(always)]
    fn pull_marked(
        &mut self,
        mark: &mut Mark,
        changes: &mut Changes<'s, T>,
        _: Option<usize>,
    ) -> Option<Result<T, Error<T::Error>>> {
        if mark.clear() {
            *changes = Changes::default();
        }
        mark.cursor = Some(self.driver.token().end);
        Some(
            drive::next_with(self, Recording(mark, changes))?
                .map_err(|error| self.place_error(error)),
        )
    }

    fn undo(&mut self, mark: &mut Mark, changes: &mut Changes<'s, T>, _: bool) {
        if let Some((source, is_partial)) =
            changes.source.filter(|old| !core::ptr::eq(old.0, self.source))
        {
            (self.source, self.driver) = (source, Driver::of_enum(is_partial));
        }
        mark.restore(&mut self.driver);
        changes.extras.restore(&mut self.extras);
    }

    fn steer(&mut self, change: Change<T::Condition>, _: Site) -> Result<(), Fault> {
        self.driver.steer(T::__grammar(), change.map(Condition::index))
    }

    #[inline(always)]
    fn last_span(&self) -> Span {
        Lexer::span(self)
    }

    #[inline(always)]
    fn describe(&mut self, note: &mut Self::Note) {
        note.set_in(self.source, self.driver.token());
    }

    #[inline(always)]
    fn text(note: &Self::Note) -> &T::Source {
        note.text()
    }

    #[inline(always)]
    fn span(note: &Self::Note) -> Span {
        note.span()
    }

    fn site(note: &Self::Note) -> Site {
        note.site()
    }

    fn locate(&mut self, note: &mut Self::Note) -> Site {
        note.locate(&mut self.driver, Some(self.source))
    }

    fn condition(&self) -> T::Condition {
        Lexer::condition(self)
    }

    fn state(&self) -> &T::Extras {
        &self.extras
    }

    fn state_mut(&mut self) -> &mut T::Extras {
        &mut self.extras
    }
}
