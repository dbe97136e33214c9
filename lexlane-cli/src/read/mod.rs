//! Parses a flex file as flex 2.6 does, and stops at the first mistake.

mod class;
mod code;
mod declarations;
mod input;
mod options;
mod pattern;
mod rules;

use std::collections::HashMap;

use input::Input;
use lexer_compiler::grammar::{Condition, ConditionId};

use crate::Message;
use crate::syntax::{Code, File, Item};

type Result<T> = std::result::Result<T, Message>;

struct Reader {
    input: Input,
    file: File,
    conditions: HashMap<String, ConditionId>,
    expansions: pattern::Expansions,
    is_after_bar: bool,
}

pub fn read(source: &[u8]) -> Result<File> {
    let initial = Condition { name: "INITIAL".into(), is_exclusive: false };
    let mut reader = Reader {
        input: Input::of_file(source),
        conditions: HashMap::from([(initial.name.clone(), ConditionId::INITIAL)]),
        file: File { conditions: vec![initial], condition_lines: vec![1], ..File::default() },
        expansions: pattern::Expansions::default(),
        is_after_bar: false,
    };
    reader.declarations()?;
    reader.rules()?;
    let Reader { mut input, mut file, mut expansions, .. } = reader;
    input.take_line();
    file.items.push(Item::Epilogue(Code::new(input.line(), input.rest())));
    pattern::parse_definitions(&mut file, &mut expansions);
    Ok(file)
}
