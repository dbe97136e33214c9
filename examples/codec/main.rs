//! A key-value store that takes its commands from an asynchronous stream. A second task plays the
//! client, and sends a file a few bytes at a time.
//!
//! `cargo run --example codec [FILE...]`

mod commands;
#[path = "../common/mod.rs"]
mod common;

use std::collections::HashMap;
use std::io::Write;
use std::process::ExitCode;

use commands::{Codec, Command};
use common::{Escaped, Outcome, Output};
use tokio::io::{AsyncRead, AsyncWriteExt};
use tokio_stream::StreamExt;
use tokio_util::codec::FramedRead;

async fn serve(connection: impl AsyncRead + Unpin, out: &mut Output) -> Outcome {
    let (mut commands, mut store) = (FramedRead::new(connection, Codec::default()), HashMap::new());
    while let Some(command) = commands.next().await {
        match command? {
            Ok(Command::Set(key, value)) => drop(store.insert(key, value)),
            Ok(Command::Get(key)) => {
                writeln!(out, "{}", Escaped(store.get(&key).map_or("(none)", String::as_str)))?;
            }
            // The run has ended, so nothing more would be understood.
            Err(error) if matches!(error.kind(), lexlane::ErrorKind::Limit(..)) => Err(error)?,
            Err(error) => writeln!(out, "{error}")?,
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    let sample = "SET drink café au lait\r\nGET drink\r\nDROP drink\r\nGET food\r\n";
    common::run(&[("sample", sample)], |_, text, out| {
        let ((mut client, server), text) = (tokio::io::duplex(7), text.to_owned());
        let runtime = tokio::runtime::Builder::new_current_thread().build()?;
        runtime.spawn(async move { client.write_all(text.as_bytes()).await });
        runtime.block_on(serve(server, out))
    })
}
