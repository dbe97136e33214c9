//! Decodes input that is pulled from a reader.

use alloc::vec::Vec;
use std::io::{self, Cursor, Read};

use super::Decoder;

/// Reads UTF-8 from a reader of another encoding: what [`Encoding::reader`] returns.
///
/// Bad input is an error of the kind `InvalidData` that holds a [`Malformed`], and the next read
/// goes on after it. A lexer's `read` reports it as it does invalid UTF-8, with line and column.
///
/// [`Encoding::reader`]: super::Encoding::reader
/// [`Malformed`]: crate::error::Malformed
#[derive(Clone)]
pub struct DecodingReader<R> {
    reader: R,
    block: Vec<u8>,
    decoder: Decoder,
    text: Cursor<Vec<u8>>,
    /// Whether the reader has ended and that is yet to be passed on. A terminal says it only once.
    has_ended: bool,
}

impl<R> DecodingReader<R> {
    pub(super) fn new(decoder: Decoder, reader: R) -> Self {
        let block = alloc::vec![0; 16 << 10];
        Self { reader, block, decoder, text: Cursor::default(), has_ended: false }
    }
}

impl<R: Read> Read for DecodingReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let len = self.text.read(buffer)?;
            if len > 0 || buffer.is_empty() {
                return Ok(len);
            }
            match self.decoder.next() {
                Some(Ok(text)) => self.text = Cursor::new(text.into_bytes()),
                Some(Err(flaw)) => return Err(io::Error::new(io::ErrorKind::InvalidData, flaw)),
                None if core::mem::take(&mut self.has_ended) => return Ok(0),
                None => {
                    let len = self.reader.read(&mut self.block)?;
                    self.decoder.push(&self.block[..len]);
                    if len == 0 {
                        self.decoder.finish();
                        self.has_ended = true;
                    }
                }
            }
        }
    }
}
