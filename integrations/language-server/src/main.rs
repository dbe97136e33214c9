//! A language server for Rust's tokens, on standard input and output.
//!
//! `server` answers the protocol's messages. `file` has what the client knows of an open file, `text`
//! its rope and its `lexlane::Document`, and `highlights` turns tokens into the protocol's.

mod file;
mod highlights;
#[path = "../../../examples/tokenize/rust.rs"]
mod rust;
mod server;
mod text;

use std::error::Error;

use lsp_server::Connection;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let (connection, threads) = Connection::stdio();
    server::serve(connection)?;
    Ok(threads.join()?)
}
