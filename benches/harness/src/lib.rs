//! What a benchmark program is made of: lexers that turn a [`Piece`] into a [`Tally`], and
//! [`main`], which times them in turns and checks that they agree.

mod allocations;
mod tally;
mod timing;

pub use allocations::CountingAllocator;
pub use tally::{ERROR, Tally, parse_step, variant_index};
pub use timing::main;

/// Follows each piece in an input file. re2c stops at the first byte, and flex needs both.
pub const TERMINATOR: &str = "\0\0";

/// The input of one run of a lexer.
pub struct Piece<'a> {
    pub text: &'a str,
    /// How many bytes a lexer that takes chunks is given at a time.
    pub chunk: usize,
    /// A copy of `text` with the terminator, because flex writes into its input.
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
        // SAFETY: `timing::pieces` makes `terminated` as long as `text` and the terminator.
        unsafe { lexer(self.terminated.as_mut_ptr(), self.text.len()) }
    }
}

/// A lexer with its consumer, and the name by which the command line asks for it.
pub type Contender = (&'static str, fn(&mut Piece<'_>) -> Tally);
