//! Turns input in other encodings into UTF-8, ahead of a lexer. Bad input is never replaced: it is
//! a [`Malformed`] with its offset in the undecoded input, and decoding can go on after it.

mod decoder;
mod names;
mod page;
#[cfg(feature = "std")]
mod reader;
mod scheme;

use alloc::string::String;
use core::fmt::{self, Debug, Formatter};

pub use decoder::Decoder;
pub use names::UnknownEncoding;
#[cfg(feature = "std")]
pub use reader::DecodingReader;
use scheme::{Order, Scheme};

use crate::malformed::Malformed;

/// A character encoding. [`Encoding::named`] gives those that have no constant here.
///
/// Decoding drops a byte-order mark at the start. In a Unicode encoding, the mark of another one is
/// an error.
#[derive(Clone, Copy)]
pub struct Encoding {
    name: &'static str,
    scheme: Scheme,
    yields_to_mark: bool,
}

impl Encoding {
    /// UTF-8.
    pub const UTF_8: Self = Self::new("UTF-8", Scheme::Utf8);
    /// UTF-16, with the low byte first.
    pub const UTF_16LE: Self = Self::new("UTF-16LE", Scheme::Utf16(Order::Little));
    /// UTF-16, with the high byte first.
    pub const UTF_16BE: Self = Self::new("UTF-16BE", Scheme::Utf16(Order::Big));
    /// UTF-32, with the low byte first.
    pub const UTF_32LE: Self = Self::new("UTF-32LE", Scheme::Utf32(Order::Little));
    /// UTF-32, with the high byte first.
    pub const UTF_32BE: Self = Self::new("UTF-32BE", Scheme::Utf32(Order::Big));

    /// UTF-16 in the order that its mark says.
    const UTF_16: Self = Self::new("UTF-16", Scheme::Utf16(Order::Big)).unless_marked();

    const fn new(name: &'static str, scheme: Scheme) -> Self {
        Self { name, scheme, yields_to_mark: false }
    }

    /// The encoding that the input's byte-order mark names, or this one if it has no mark.
    #[must_use]
    pub const fn unless_marked(self) -> Self {
        Self { yields_to_mark: true, ..self }
    }

    /// Its standard name.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// The text of a whole input, or its first error.
    pub fn decode(self, bytes: &[u8]) -> Result<String, Malformed> {
        self.decoder().push(bytes).finish().collect()
    }

    /// A decoder for input that arrives in chunks.
    pub fn decoder(self) -> Decoder {
        Decoder::new(self)
    }

    /// A reader of the UTF-8 for what `reader` gives.
    #[cfg(feature = "std")]
    pub fn reader<R: std::io::Read>(self, reader: R) -> DecodingReader<R> {
        DecodingReader::new(self.decoder(), reader)
    }
}

impl PartialEq for Encoding {
    fn eq(&self, other: &Self) -> bool {
        (self.name, self.yields_to_mark) == (other.name, other.yields_to_mark)
    }
}

impl Eq for Encoding {}

impl Debug for Encoding {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.name, if self.yields_to_mark { " unless marked" } else { "" })
    }
}
