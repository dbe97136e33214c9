//! Shows the tokens of PHP files, whose lexer has a mode for each language inside the other.
//!
//! `cargo run --example php [FILE...]`

#[path = "../common/mod.rs"]
mod common;
mod lexer;

use std::io::Write;
use std::process::ExitCode;

use common::Escaped;

const SAMPLE: &str = r#"<h1><?= "Hello, {$user->name("full")}!" ?></h1>
<?php echo <<<END
    ENDLESS $items[0]
    END;
"#;

fn main() -> ExitCode {
    common::run(&[("sample.php", SAMPLE)], |_, text, out| {
        let mut run = lexer::Php::new().tokens(text);
        while let Some(token) = run.next().transpose()? {
            writeln!(out, "{}:{} {token:?} {}", run.line(), run.column(), Escaped(run.slice()))?;
        }
        Ok(())
    })
}
