//! What a benchmark program is made of: lexers that turn a [`Piece`] into a [`Tally`], and
//! [`main`], which runs one of them as the benchmark's runner asks.

mod commands;
mod tally;

pub use commands::main;
pub use tally::{ERROR, Tally, variant_index};

/// Follows each piece in an input file. re2c stops at the first byte, and flex needs both.
pub const TERMINATOR: &[u8] = b"\0\0";

/// The input of one run of a lexer.
pub struct Piece<'a> {
    pub bytes: &'a [u8],
    /// The same as `bytes`, or empty if those are not UTF-8.
    pub text: &'a str,
    /// A copy of `bytes` with the terminator, because flex writes into its input.
    terminated: &'a mut [u8],
}

/// A lexer that re2c or flex wrote. It leaves the text as it found it.
pub type CLexer = unsafe extern "C" fn(text: *mut u8, len: usize) -> Tally;

impl Piece<'_> {
    /// # Safety
    ///
    /// `lexer` must touch no more than `len` bytes of `text` and the terminator after them.
    #[inline]
    pub unsafe fn lex_in_c(&mut self, lexer: CLexer) -> Tally {
        // SAFETY: `commands::pieces` makes `terminated` as long as `bytes` and the terminator.
        unsafe { lexer(self.terminated.as_mut_ptr(), self.bytes.len()) }
    }
}

/// A lexer with its consumer.
pub struct Contender {
    /// What the command line calls it.
    pub name: &'static str,
    /// The work that is timed.
    pub run: fn(&mut Piece<'_>) -> Tally,
    /// Describes the tokens that can be compared with those of a peer whose tally differs by design.
    pub list: Option<fn(&str) -> Vec<String>>,
}
