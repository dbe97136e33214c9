//! Reduces a page to its text and its tags, and has a balanced page to show after every chunk, as a
//! browser does while it loads. Each row is what one chunk adds, and then the tags that close it.
//!
//! `cargo run --example html [FILE...]`

#[path = "../common/mod.rs"]
mod common;

use std::io::{BufReader, Read, Write};
use std::process::ExitCode;

use common::Escaped;

/// Small, to show cuts inside tags and characters.
const CHUNK: u64 = 24;
/// Deeper tags are left out, which bounds the work for each chunk.
const DEEPEST: usize = 256;
const WITHOUT_CONTENT: [&str; 13] = [
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track",
    "wbr",
];
/// Each of these ends at the next of its kind.
const SELF_ENDING: [&str; 6] = ["li", "option", "p", "td", "th", "tr"];

/// The page so far is every `added`, and then the latest `closing`.
struct Partial {
    added: String,
    closing: String,
}

lexlane::lexer! {
    #[lexlane(first_match, ignore_case)]
    struct Html { open: Vec<String> = Vec::new(), added: String = String::new() }
    exclusive Script, Style;
    let attributes = r#"([\s/]([^>="']|=\s*"[^"]*"|=\s*'[^']*'|=)*)?"#;
    let tag_name = r"(?-u:[a-z][a-z0-9-]*)";

    mid -> Partial { self.partial() }
    post -> Partial { self.partial() }

    r"<!--(?s:.)*?-->" | r"<[!?][^>]*>" => (),
    r"<script{attributes}>" => lex.switch(Script),
    r"<style{attributes}>" => lex.switch(Style),
    r"<(?<name>{tag_name}){attributes}>" => self.open(name.to_ascii_lowercase()),
    r"</(?<name>{tag_name})\s*>" => self.close(&name.to_ascii_lowercase()),
    "<" => self.added.push_str("&lt;"),
    r"\s+" => self.added.push(' '),
    // A word at a time, so that no partial page ends inside `&amp;`.
    r"[^<\s]+" => self.added.push_str(lex.text()),

    <Script> r"</script\s*>" => lex.switch(Initial),
    <Style> r"</style\s*>" => lex.switch(Initial),
    <Script, Style> _ => (),
}

impl Html {
    fn open(&mut self, name: String) {
        if SELF_ENDING.contains(&name.as_str()) && self.open.last() == Some(&name) {
            self.close(&name);
        }
        if self.open.len() < DEEPEST {
            self.added += &format!("<{name}>");
            self.open.extend((!WITHOUT_CONTENT.contains(&name.as_str())).then_some(name));
        }
    }

    /// Closes `name` and all that is open inside it. A stray end tag does nothing.
    fn close(&mut self, name: &str) {
        if let Some(depth) = self.open.iter().rposition(|open| open == name) {
            self.added += &end_tags(&self.open.split_off(depth));
        }
    }

    fn partial(&mut self) -> Partial {
        Partial { added: std::mem::take(&mut self.added), closing: end_tags(&self.open) }
    }
}

fn end_tags(open: &[String]) -> String {
    open.iter().rev().flat_map(|name| ["</", name, ">"]).collect()
}

const SAMPLE: &str = r#"<!doctype html><h1 title="a > b">Café &amp; thé</h1>
<!-- <b> --><ul><li>1 < 2<li><b>bold <I>and</b> not<br></ul><p>The end"#;

fn main() -> ExitCode {
    common::stream(&[("sample", SAMPLE)], |_, input, out| {
        let mut show = |Partial { added, closing }| writeln!(out, "{}\t{closing}", Escaped(&added));
        let (mut html, mut input, mut chunk) = (Html::new(), BufReader::new(input), Vec::new());
        html.start("")?;
        while input.by_ref().take(CHUNK).read_to_end(&mut chunk)? > 0 {
            show(html.continue_(&chunk)?)?;
            chunk.clear();
        }
        Ok(show(html.finish()?)?)
    })
}
