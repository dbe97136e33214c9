//! Makes random edits to a document of a random grammar, and compares it with a fresh run after each.

mod judge;
mod lexer;

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use judge::{Edit, compare, overlaps};
use lexer::{ASKS_POSITION, CLOSES, Edited, LOCAL, LOOKS_AROUND, ROAMS, Setup};
use lexlane::{Document, Error, Rope, Stream, Text, Tokens};

use crate::naive::expr::{CR, LF, MARK, Symbol};
use crate::naive::random::Random;
use crate::naive::spec::Spec;
use crate::real::compile::{Compiled, compile};
use crate::real::glue::Glued;
use crate::real::inputs::Inputs;
use crate::real::script::Input;

/// How many edits each document gets.
const EDITS: usize = 25;

/// What has been compared.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub edits: usize,
    pub on_ropes: usize,
    /// Edits whose range is less than half of the text.
    pub local: usize,
    /// Runs from a checkpoint.
    pub resumed: usize,
}

/// A text in one piece if `piece_len` is 0, and else in pieces of about that length.
struct Chopped<'a, X: ?Sized> {
    text: &'a X,
    piece_len: usize,
}

impl<X: Text + Input + ?Sized> Rope for Chopped<'_, X> {
    type Text = X;

    fn byte_len(&self) -> usize {
        Input::raw(self.text).len()
    }

    fn pieces_at(&self, offset: usize) -> (impl Iterator<Item = &X>, usize) {
        let (len, step) =
            (self.byte_len(), if self.piece_len == 0 { usize::MAX } else { self.piece_len });
        let cut = move |index: usize| {
            (0..=len.min(index.saturating_mul(step)))
                .rfind(|&at| self.text.can_cut_at(at))
                .unwrap_or(0)
        };
        let pieces = (offset / step..len.div_ceil(step))
            .map(move |index| self.text.part(cut(index)..cut(index + 1)));
        (pieces, cut(offset / step))
    }

    fn as_whole(&self) -> Option<&X> {
        (self.piece_len == 0).then_some(self.text)
    }
}

/// An item, its span, and its line and its columns in characters and in UTF-16.
type Placed = (Result<usize, Error<usize>>, Range<usize>, [usize; 3]);

/// The next [`Placed`] of `$run`, whose `next` gives `$item`.
macro_rules! placed {
    ($run:ident, $item:ident => $spanned:expr) => {
        $run.next().map(|$item| {
            let (item, span) = $spanned;
            (item, span, [$run.line(), $run.column(), $run.column_utf16()])
        })
    };
}

/// All that `$run` gives.
macro_rules! drained {
    ($run:ident) => {
        Vec::<Placed>::from_iter(std::iter::from_fn(|| placed!($run, item => (item, $run.span()))))
    };
}

/// One document and its edits.
struct Session<'a> {
    spec: &'a Spec,
    setup: &'a Setup<'a>,
    inputs: Inputs<'a>,
    random: &'a mut Random,
    tally: &'a mut Tally,
    symbols: Vec<Symbol>,
    /// The last steps, for the report of a failure.
    log: Vec<String>,
}

impl Tally {
    /// Edits so many documents of `spec`.
    ///
    /// # Panics
    /// If one differs from a fresh run.
    pub fn check(&mut self, spec: &Spec, seed: u64, documents: usize) {
        let (Some(compiled), mut random) = (compile(spec), Random(!seed)) else { return };
        (0..documents).for_each(|_| self.check_document(&compiled, seed, &mut random));
    }

    fn check_document(&mut self, compiled: &Compiled, seed: u64, random: &mut Random) {
        let (spec, setup, inputs) =
            (&compiled.spec, &Setup::draw(compiled, random), Inputs::new(compiled));
        let len = random.pick(&[10, 60, 200, 200, 600]);
        let symbols = inputs.text(random, len);
        let mut session =
            Session { spec, setup, inputs, random, tally: self, symbols, log: Vec::new() };
        let result = catch_unwind(AssertUnwindSafe(|| match (spec.is_text, setup.level) {
            (true, LOCAL) => session.run::<str, LOCAL>(),
            (true, ASKS_POSITION) => session.run::<str, ASKS_POSITION>(),
            (true, LOOKS_AROUND) => session.run::<str, LOOKS_AROUND>(),
            (true, CLOSES) => session.run::<str, CLOSES>(),
            (true, _) => session.run::<str, ROAMS>(),
            (false, _) => session.run::<[u8], ROAMS>(),
        }));
        if let Err(text) = result.unwrap_or(Err("it panics".into())) {
            let (bytes, log) = (spec.encode(&session.symbols), session.log.join("\n"));
            panic!(
                "edits of seed {seed}\n{setup}\n{log}\n{} bytes: \"{}\"\n{text}",
                bytes.len(),
                bytes.escape_ascii()
            );
        }
    }
}

impl Session<'_> {
    fn run<X: Text + Input + ?Sized, const LEVEL: u8>(&mut self) -> Result<(), String> {
        let lexer = Edited::<X, LEVEL>::lexer(self.setup);
        let fresh = |bytes: &[u8]| {
            let mut run = Tokens::new(lexer.clone(), X::of(bytes));
            drained!(run)
        };
        let (spacing, piece_len) =
            (self.random.pick(&[1, 4, 8, 16, 64]), self.random.pick(&[0, 0, 0, 1, 7, 100]));
        self.log.push(format!("spacing {spacing}, pieces of {piece_len}"));
        let mut bytes = self.spec.encode(&self.symbols);
        let (mut items, rope) = (fresh(&bytes), Chopped { text: X::of(&bytes), piece_len });
        self.check_checkpoints(Tokens::new(lexer.clone(), rope.text), rope.text, &items)?;
        let mut stream = Stream::over(lexer.clone(), &rope);
        compare(&drained!(stream), &items)
            .map_err(|text| format!("in a run over the rope, {text}"))?;
        drop(stream);
        let mut document = Document::with_spacing(lexer.clone(), &rope, spacing);

        let mut cursor = 0;
        for _ in 0..EDITS {
            let edit = self.edit(&mut cursor);
            bytes = self.spec.encode(&self.symbols);
            let rope = Chopped { text: X::of(&bytes), piece_len };
            let changed = document.edit(&rope, edit.old.clone(), edit.new_len);
            let before = std::mem::replace(&mut items, fresh(&bytes));
            edit.check_range(
                &changed,
                [&before, &items].map(|items| items.iter().map(unplaced).collect()),
            )?;
            for range in self.queries(&edit) {
                self.log.push(format!("tokens {range:?}"));
                let mut run = document.tokens(&rope, range.clone());
                let got = Vec::from_iter(std::iter::from_fn(|| placed!(run, spanned => spanned)));
                let expected = items.iter().filter(|item| overlaps(&item.1, &range, edit.len));
                compare(&got, &Vec::from_iter(expected.cloned()))?;
            }
            self.tally.edits += 1;
            self.tally.on_ropes += usize::from(piece_len > 0);
            self.tally.local += usize::from(changed.len() < edit.len / 2);
        }
        Ok(())
    }

    /// Resumes from some of the checkpoints of `run`, which gives `items`.
    fn check_checkpoints<'s, X: Text + Input + ?Sized, const LEVEL: u8>(
        &mut self,
        mut run: Tokens<'s, Glued<Edited<'_, X, LEVEL>>, usize, usize>,
        text: &'s X,
        items: &[Placed],
    ) -> Result<(), String> {
        // A checkpoint leaves out how long a run has stalled.
        let stalls = matches!(items.last(), Some((Err(error), ..)) if error.to_string().contains("max_stalls"));
        for taken in (0..=items.len()).take_while(|_| !stalls) {
            if let Some(checkpoint) =
                run.checkpoint().filter(|_| self.random.below(items.len() + 1) < 4)
            {
                let mut resumed = checkpoint.resume(text, run.span().end);
                compare(&drained!(resumed), &items[taken..])
                    .map_err(|text| format!("resumed after {taken} items, {text}"))?;
                self.tally.resumed += 1;
            }
            run.next();
        }
        Ok(())
    }

    /// Changes the text, often at `cursor` as typing does.
    fn edit(&mut self, cursor: &mut usize) -> Edit {
        let (random, count) = (&mut *self.random, self.symbols.len());
        let (anywhere, near) = (random.between(0, count), cursor.saturating_sub(random.below(2)));
        let start = random.pick(&[0, count, anywhere, anywhere, anywhere, near, near, near]);
        let [removed, added] = [(); 2].map(|()| random.pick(&[0, 0, 0, 1, 1, 1, 1, 2, 5, 40]));
        let new = match random.below(12) {
            0 => vec![random.pick(&[CR, LF])],
            1 if self.spec.is_text => vec![random.pick(&[MARK, 0x1F980])],
            _ => self.inputs.text(random, added),
        };
        let old = start..count.min(start + removed);
        let [from, to] = [old.start, old.end].map(|at| self.spec.encode(&self.symbols[..at]).len());
        let new_bytes = self.spec.encode(&new);
        self.log.push(format!(
            "{from}..{to} from {:x?} to \"{}\"",
            &self.symbols[old.clone()],
            new_bytes.escape_ascii()
        ));
        *cursor = start + new.len();
        self.symbols.splice(old, new);
        Edit { old: from..to, new_len: new_bytes.len(), len: self.spec.encode(&self.symbols).len() }
    }

    /// The ranges to ask for. They often leave a part of the text that has not been lexed again.
    fn queries(&mut self, edit: &Edit) -> Vec<Range<usize>> {
        let start = self.random.between(0, edit.len);
        let anywhere = start..edit.len.min(start + self.random.below(30));
        let near = edit.old.start.saturating_sub(10)..edit.len.min(edit.old.start + 10);
        self.random.pick(&[
            vec![],
            vec![near.clone()],
            vec![near, anywhere.clone()],
            vec![anywhere, 0..edit.len],
        ])
    }
}

/// What stays the same in an item that only moves, and its span.
fn unplaced((item, span, _): &Placed) -> (Result<usize, lexlane::ErrorKind<usize>>, Range<usize>) {
    (item.clone().map_err(Error::into_kind), span.clone())
}
