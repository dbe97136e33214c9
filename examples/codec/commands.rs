//! The commands of a key-value store, one a line, as a tokio `Decoder`.

use std::io;

use tokio_util::bytes::BytesMut;
use tokio_util::codec::Decoder;

#[derive(Debug, PartialEq)]
pub enum Command {
    Get(String),
    Set(String, String),
}

lexlane::lexer! {
    // The limit is what one peer can make the server hold.
    #[lexlane(ignore_case, max_token_len = 64 << 10)]
    struct Commands {}
    type Token = Command;
    let end = r"\r?\n|\z";

    r"get (?<key>\S+){end}" => Command::Get(key.to_owned()),
    r"set (?<key>\S+) (?<value>[^\r\n]*){end}" => Command::Set(key.to_owned(), value.to_owned()),
    r"\r?\n" => (),
    r".*{end}" => Err(lex.error("expected `get KEY` or `set KEY VALUE`")),
}

pub struct Codec(Commands);

impl Default for Codec {
    fn default() -> Self {
        let mut lexer = Commands::new();
        lexer.start("");
        Self(lexer)
    }
}

impl Decoder for Codec {
    /// A bad line is an item, since an error of the decoder would end the connection.
    type Item = Result<Command, lexlane::Error>;
    type Error = io::Error;

    fn decode(&mut self, bytes: &mut BytesMut) -> io::Result<Option<Self::Item>> {
        // The lexer keeps the rest of the chunk, and tokio calls again until there is no item.
        Ok(self.0.continue_(&bytes.split()).next())
    }

    fn decode_eof(&mut self, bytes: &mut BytesMut) -> io::Result<Option<Self::Item>> {
        if !bytes.is_empty() {
            self.0.continue_(&bytes.split());
        }
        let item = self.0.finish().next();
        if item.is_none() {
            // Input can resume after its end, as a terminal's or a growing file's does.
            self.0.start("");
        }
        Ok(item)
    }
}
