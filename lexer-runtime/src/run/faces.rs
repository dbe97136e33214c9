//! What the two public faces of a run, `Tokens` and `Stream`, have in common.

/// The methods that `Tokens` and `Stream` share, for a type whose field `run` is a `Run`.
macro_rules! parser_methods {
    () => {
        /// The byte offsets of the last token or error, in its source.
        #[inline(always)]
        pub fn span(&self) -> $crate::position::Span {
            self.run.span()
        }

        /// The line of the last token or error, from 1.
        #[inline(always)]
        pub fn line(&mut self) -> usize {
            self.run.place().line
        }

        /// The column of the last token or error, from 1, in characters.
        #[inline(always)]
        pub fn column(&mut self) -> usize {
            self.run.place().column
        }

        /// The column of the last token or error, from 1, in code units of UTF-16.
        #[inline(always)]
        pub fn column_utf16(&mut self) -> usize {
            self.run.place().column_utf16()
        }

        /// The name of the source that the last token or error is in, if it has one.
        pub fn source_name(&self) -> Option<&str> {
            self.run.source_name()
        }

        /// The lexer, with its fields. The action of a peeked item has run.
        pub fn lexer(&self) -> &L {
            core::borrow::Borrow::borrow(&self.run.holder)
        }

        /// The lexer, with its fields. If it has conditions and a peeked action has changed a field,
        /// that action is taken back first, and runs again.
        pub fn lexer_mut(&mut self) -> &mut L {
            self.run.lexer_mut()
        }

        /// Pairs each item with its span.
        pub fn spanned(self) -> $crate::run::Spanned<Self> {
            $crate::run::Spanned(self)
        }

        /// The top of the condition stack, after the last item that was taken.
        pub fn condition(&self) -> L::Condition {
            self.run.settled_condition()
        }

        $crate::cursor::steering!(L::Condition, E);

        fn change(&mut self, change: $crate::driver::Change<L::Condition>) -> Result<(), Error<E>> {
            self.run.change(change)
        }

        fn interject(&mut self, error: Error<E>) {
            self.run.interject(error);
        }
    };
}

pub(crate) use parser_methods;

/// An iterator of items with their spans. It derefs to the run that it wraps.
#[derive(Clone)]
pub struct Spanned<I>(pub(crate) I);

impl<I> core::ops::Deref for Spanned<I> {
    type Target = I;

    fn deref(&self) -> &I {
        &self.0
    }
}

impl<I> core::ops::DerefMut for Spanned<I> {
    fn deref_mut(&mut self) -> &mut I {
        &mut self.0
    }
}
