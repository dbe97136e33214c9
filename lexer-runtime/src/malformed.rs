//! Input that is not valid in its encoding.

use core::fmt::{self, Display, Formatter};

/// Bytes that are not valid in the input's encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Malformed {
    /// The encoding that the input was read in.
    pub encoding: &'static str,
    /// The offset of the first bad byte, in the undecoded input.
    pub offset: usize,
    /// The encoding whose byte-order mark the input starts with, if that is another one.
    pub marked_as: Option<&'static str>,
}

impl Display for Malformed {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "invalid {} at byte {}", self.encoding, self.offset)?;
        self.marked_as.map_or(Ok(()), |other| {
            write!(
                f,
                ": the input starts with the byte-order mark of {other}, so decode it as that"
            )
        })
    }
}

impl core::error::Error for Malformed {}
