//! The command `lexlane`.

mod listing;

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use lexer_compiler::grammar::ConditionId;
use lexer_compiler::text::{printable, unknown};
use lexlane_cli::lexer::Lexer;
use lexlane_cli::{Message, Unknown};

/// Moves flex scanners to lexlane.
#[derive(Parser)]
#[command(name = "lexlane", version)]
enum Command {
    /// Prints a Rust module whose `lexer!` matches as the flex scanner does.
    ///
    /// Actions that are only flex's calls and a `return` are translated. Any other stays as a
    /// comment above a `todo!()`, and standard error lists those.
    FromFlex {
        /// The flex file.
        #[arg(value_name = "FILE.l")]
        file: PathBuf,
    },
    /// Shows the matches of a flex file's rules on an input, and warnings about the rules.
    ///
    /// No C code runs, but flex's own calls outside any branch do, such as `BEGIN`.
    Try {
        /// The flex file.
        #[arg(value_name = "FILE.l")]
        file: PathBuf,
        /// The file to lex. Without it, or with `-`, standard input is read.
        input: Option<PathBuf>,
        /// The condition to start in.
        #[arg(short, long, value_name = "NAME", default_value = "INITIAL")]
        condition: String,
    },
}

/// Why the command fails.
enum Failure {
    InFile(Message),
    Output(io::Error),
    Other(String),
}

fn main() -> ExitCode {
    let command = Command::parse();
    let (Command::FromFlex { file } | Command::Try { file, .. }) = &command;
    match execute(&command, file) {
        Ok(()) => return ExitCode::SUCCESS,
        // The reader has seen enough, as `head` does.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Output(error)) => eprintln!("error: cannot write the output: {error}"),
        Err(Failure::InFile(error)) => report(file, "error", &error),
        Err(Failure::Other(text)) => eprintln!("error: {text}"),
    }
    ExitCode::FAILURE
}

fn execute(command: &Command, file: &Path) -> Result<(), Failure> {
    let lexer = lexlane_cli::load(&read(Some(file))?).map_err(Failure::InFile)?;
    match command {
        Command::FromFlex { .. } => from_flex(&lexer, file),
        Command::Try { input, condition, .. } => {
            let condition = find_condition(&lexer, condition)?;
            let compiled = lexlane_cli::compile(&lexer, Unknown::Code).map_err(Failure::InFile)?;
            for warning in &compiled.warnings {
                let message =
                    Message { line: warning.place.line as usize, text: warning.text.clone() };
                report(file, "warning", &message);
            }
            listing::show_matches(&compiled, condition, &read(input.as_deref())?)
        }
    }
}

/// The content of the file at `path`, or of standard input.
fn read(path: Option<&Path>) -> Result<Vec<u8>, Failure> {
    let mut content = Vec::new();
    let (name, result) = match path.filter(|&path| path != Path::new("-")) {
        Some(path) => (shown(path), std::fs::read(path)),
        None => ("standard input".into(), io::stdin().read_to_end(&mut content).map(|_| content)),
    };
    result.map_err(|error| Failure::Other(format!("cannot read {name}: {error}")))
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

fn report(file: &Path, level: &str, message: &Message) {
    let lines: Vec<_> = message.text.lines().map(printable).collect();
    eprintln!("{}:{}: {level}: {}", shown(file), message.line, lines.join("\n    "));
}

fn from_flex(lexer: &Lexer, file: &Path) -> Result<(), Failure> {
    let name = shown(file.file_name().map_or(file, Path::new));
    let module = lexlane_cli::write(lexer, &name).map_err(Failure::InFile)?;
    io::stdout().write_all(module.as_bytes()).map_err(Failure::Output)?;
    lexer.notes.iter().for_each(|note| report(file, "note", note));
    let lines: Vec<_> = lexer.unfinished().map(|action| action.code.line.to_string()).collect();
    match &lines[..] {
        [] => eprintln!("{}: all actions are translated", shown(file)),
        [line] => eprintln!("{}: 1 action is left as `todo!()`, from line {line}", shown(file)),
        _ => eprintln!(
            "{}: {} actions are left as `todo!()`, from lines {}",
            shown(file),
            lines.len(),
            lines.join(", ")
        ),
    }
    Ok(())
}

fn find_condition(lexer: &Lexer, name: &str) -> Result<ConditionId, Failure> {
    let known = || lexer.flex_names.iter().map(String::as_str);
    let index = known().position(|known| known == name).ok_or_else(|| {
        Failure::Other(printable(&unknown(
            "condition",
            name,
            known(),
            "use a name from the flex file",
        )))
    })?;
    Ok(ConditionId(index as u16))
}
