//! Makes calls on the lexers of a pair of enums, through the public interface alone.
//!
//! Macros stand in for generic functions, so that no bound of the runtime's is named here.

use std::ops::Range;

use lexlane_oracle::naive::enums::script::Script;
use lexlane_oracle::naive::enums::spec::{Call, Item, Reply};

/// An item with its line and column.
pub type Placed = (Item, (usize, usize));
/// Makes the calls on a run over the input with these extras.
pub type Session = fn(&[u8], Script, &[Call]) -> Vec<Reply>;
/// The items of a partial lexer, and its span after them.
pub type Partial = (Vec<Item>, Range<usize>);
/// The items of a stream, and its extras after them.
pub type Streamed = (Vec<Placed>, Script);

/// The ways to run a pair.
pub struct Subject {
    pub lexer: Session,
    pub cursor: Session,
    pub partial: fn(&[u8], Script) -> Partial,
    pub chunked: fn(&[&[u8]], Script) -> Streamed,
}

/// The type `$on`, which has the functions on a lexer of `$own`.
macro_rules! functions {
    ($on:ident, $own:ident [$($condition:expr,)*], $other:ident) => {
        struct $on;

        impl $on {
            const CONDITIONS: &[<$own<'static> as Lex<'static>>::Condition] = &[$($condition),*];

            /// An enum that declares no conditions has no name for its only one, `current`.
            fn condition(
                id: usize,
                current: <$own<'static> as Lex<'static>>::Condition,
            ) -> <$own<'static> as Lex<'static>>::Condition {
                Self::CONDITIONS.get(id).copied().unwrap_or(current)
            }

            fn change<'s>(lex: &mut lexlane::Lexer<'s, $own<'s>>, change: Change) -> bool {
                match change {
                    Change::Begin(id) => return lex.begin(Self::condition(id, lex.condition())),
                    Change::End => return lex.end(),
                    Change::Switch(id) => lex.switch(Self::condition(id, lex.condition())),
                    Change::Reset => lex.reset(),
                }
                true
            }

            /// Is the body of a callback, and gives the value of its orders.
            fn obey<'s>(lex: &mut lexlane::Lexer<'s, $own<'s>>, rule: usize, reach: Reach) -> u64 {
                let sight = Sight {
                    rule,
                    span: lex.span(),
                    text: digest(lex.slice().raw()),
                    place: lex.extras.asks_place.then(|| (lex.line(), lex.column())),
                    stack: (lex.conditions().count(), lex.condition() as usize),
                };
                let orders = lex.extras.orders(sight, Self::CONDITIONS.len().max(1));
                if let Some(change) = orders.change {
                    let is_done = Self::change(lex, change);
                    lex.extras.note(is_done.into());
                }
                if lex.extras.reads_ahead {
                    let (needs, rest) = (reach.needs(lex.slice().len()), lex.remainder());
                    let len_of = |count| rest.widths().take(count).sum::<usize>();
                    lex.extras.note(digest(&rest.raw()[..len_of(needs)]));
                    lex.bump(len_of(needs.min(orders.bump)));
                }
                if let (Reach::All, Some(count)) = (reach, orders.visit) {
                    let mut inner = lex.clone().morph::<$other<'s>>();
                    for _ in 0..count {
                        if inner.peek_spanned().is_some_and(|(_, span)| !span.is_empty()) {
                            inner.next();
                        }
                    }
                    *lex = inner.morph();
                }
                orders.value
            }

            fn take<'s>(lex: &mut lexlane::Lexer<'s, $own<'s>>, count: usize) -> Vec<Item> {
                let next = || Some((lex.next()?.map(|token| token.plain()), lex.span()));
                std::iter::from_fn(next).take(count).collect()
            }

            /// Makes any call but a morph, which the caller has made.
            fn call<'s>(lex: &mut lexlane::Lexer<'s, $own<'s>>, call: Call) -> Reply {
                let mut reply = Reply::default();
                let plain = |(item, span): (Result<$own<'s>, Failure>, _)| {
                    (item.map(|token| token.plain()), span)
                };
                match call {
                    Call::Next(count) => reply.items = Self::take(lex, count),
                    Call::Peek(_) => reply.items.extend(lex.peek_spanned().map(plain)),
                    Call::Fill(count) => {
                        let mut batch = lexlane::Batch::new();
                        let filled = lex.fill(&mut batch, count);
                        reply.items.extend(batch.drain().map(plain));
                        assert_eq!(filled, reply.items.len());
                    }
                    Call::Bump(count) => lex.bump(lex.remainder().widths().take(count).sum()),
                    Call::Change(change) => reply.is_refused = !Self::change(lex, change),
                    Call::Fork(count) => reply.items = Self::take(&mut lex.clone(), count),
                    Call::Replace => *lex = lex.clone(),
                    Call::Morph => {}
                    Call::Place => reply.place = Some((lex.line(), lex.column())),
                }
                let (source, span) = (lex.source(), lex.span());
                assert!(std::ptr::eq(lex.slice(), &source[span.clone()]));
                assert!(std::ptr::eq(lex.remainder(), &source[span.end..]));
                let conditions = lex.conditions().map(|condition| condition as usize).collect();
                Reply { span, conditions, extras: Some(lex.extras.clone()), ..reply }
            }
        }
    };
}

/// The [`Subject`] of the enums `FirstOf` and `SecondOf`, whose functions `OnFirst` and `OnSecond` have.
macro_rules! subject {
    ($text:ty) => {{
        fn lexer(input: &[u8], extras: Script, calls: &[Call]) -> Vec<Reply> {
            // Either lexer, with the first as `Ok`.
            let mut either = Ok(FirstOf::lexer_with_extras(<$text>::of(input), extras));
            let mut replies = Vec::new();
            for &call in calls {
                if call == Call::Morph {
                    either = match either {
                        Ok(first) => Err(first.morph::<SecondOf<'_>>()),
                        Err(second) => Ok(second.morph::<FirstOf<'_>>()),
                    };
                }
                replies.push(match &mut either {
                    Ok(first) => OnFirst::call(first, call),
                    Err(second) => OnSecond::call(second, call),
                });
            }
            replies
        }

        fn cursor(input: &[u8], extras: Script, calls: &[Call]) -> Vec<Reply> {
            type Cursor<'s> = lexlane::Cursor<lexlane::Lexer<'s, FirstOf<'s>>>;
            fn plain(
                item: &Result<FirstOf<'_>, Error<Invalid<Failure>>>,
            ) -> Result<Token, Failure> {
                item.as_ref().map(|token| token.plain()).map_err(|error| match error.kind() {
                    ErrorKind::Action(invalid) => invalid.error,
                    other => panic!("{other:?}"),
                })
            }
            fn take(cursor: &mut Cursor<'_>, count: usize) -> Vec<Item> {
                let next = || Some((plain(&cursor.next()?), cursor.span()));
                std::iter::from_fn(next).take(count).collect()
            }
            let mut cursor = FirstOf::lexer_with_extras(<$text>::of(input), extras).cursor();
            let reply = |&call| {
                let (mut reply, current) = (Reply::default(), cursor.condition());
                let named = |id| OnFirst::condition(id, current);
                match call {
                    Call::Next(count) => reply.items = take(&mut cursor, count),
                    Call::Peek(skipped) => {
                        let item = cursor.peek_nth(skipped).map(plain);
                        reply.items.extend(item.map(|item| (item, cursor.peek_span())));
                    }
                    Call::Change(Change::Begin(id)) => {
                        reply.is_refused = cursor.begin(named(id)).is_err();
                    }
                    Call::Change(Change::End) => reply.is_refused = cursor.end().is_err(),
                    Call::Change(Change::Switch(id)) => cursor.switch(named(id)),
                    Call::Fork(count) => reply.items = take(&mut cursor.clone(), count),
                    Call::Replace => cursor = cursor.clone(),
                    Call::Place => reply.place = Some((cursor.line(), cursor.column())),
                    _ => unreachable!("a cursor has no {call:?}"),
                }
                assert_eq!(cursor.slice().raw(), &input[cursor.span()]);
                let conditions = vec![cursor.condition() as usize];
                Reply {
                    span: cursor.span(),
                    conditions,
                    extras: Some(cursor.state().clone()),
                    ..reply
                }
            };
            calls.iter().map(reply).collect()
        }

        fn partial(input: &[u8], extras: Script) -> Partial {
            let mut lex = lexlane::Lexer::partial_with_extras(<$text>::of(input), extras);
            (OnFirst::take(&mut lex, usize::MAX), lex.span())
        }

        fn chunked(chunks: &[&[u8]], extras: Script) -> Streamed {
            let (mut lexer, mut items) =
                (Chunked::<FirstOf<'static>>::with_extras(extras), Vec::new());
            for index in 0..=chunks.len() {
                let mut run = match chunks.get(index) {
                    Some(chunk) if index == 0 => lexer.start(chunk),
                    Some(chunk) => lexer.continue_(chunk),
                    None => lexer.finish(),
                };
                while let Some(item) = run.next() {
                    let item = item.map(|token| token.plain());
                    let item = item.map_err(|error| {
                        assert_eq!(error.span(), run.span());
                        match error.kind() {
                            ErrorKind::Action(failure) => *failure,
                            other => panic!("{other:?}"),
                        }
                    });
                    items.push(((item, run.span()), (run.line(), run.column())));
                }
            }
            (items, lexer.extras().clone())
        }

        Subject { lexer, cursor, partial, chunked }
    }};
}

pub(crate) use {functions, subject};
