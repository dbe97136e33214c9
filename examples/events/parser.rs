//! Turns tokens into events, by recursive descent.

use lexlane::{Cursor, Error, TokenSource};

use crate::lexer::{LexerCondition, Token};

pub struct Event {
    pub name: String,
    pub steps: Vec<Step>,
}

pub enum Step {
    Say { speaker: String, words: String },
    Wait(i64),
    Set(Operation),
    If { test: Operation, then: Vec<Step>, otherwise: Vec<Step> },
}

/// Such as `gold >= 10` or `gold -= 10`.
pub struct Operation {
    pub variable: String,
    pub sign: &'static str,
    pub number: i64,
}

/// Deeper blocks are refused, so that no script can overflow the stack.
const MAX_DEPTH: usize = 64;

pub fn parse<S>(run: S) -> Result<Vec<Event>, Error>
where
    S: TokenSource<Token = Token, Text = str, Condition = LexerCondition, Error = String>,
{
    let mut parser = Parser(run.cursor());
    let (mut events, mut names) = (Vec::new(), std::collections::HashSet::new());
    while !parser.0.at_end() {
        parser.0.expect_text("event")?;
        let name = parser.name("the event's name")?;
        if !names.insert(name.clone()) {
            return Err(parser.0.error(format!("there is already an event `{name}`")));
        }
        events.push(Event { name, steps: parser.block(1)? });
    }
    Ok(events)
}

struct Parser<S: TokenSource>(Cursor<S>);

impl<S> Parser<S>
where
    S: TokenSource<Token = Token, Text = str, Condition = LexerCondition, Error = String>,
{
    fn block(&mut self, depth: usize) -> Result<Vec<Step>, Error> {
        self.0.expect_text("{")?;
        if depth > MAX_DEPTH {
            return Err(self.0.error(format!("blocks nest more than {MAX_DEPTH} deep")));
        }
        let mut steps = Vec::new();
        while !self.0.eat_text("}") {
            steps.push(self.step(depth)?);
        }
        Ok(steps)
    }

    fn step(&mut self, depth: usize) -> Result<Step, Error> {
        // The second token tells a variable from a key word.
        let is_name = matches!(self.0.peek(), Some(Ok(Token::Name(_))));
        let step = if is_name && matches!(self.0.peek_nth(1), Some(Ok(Token::Sign))) {
            Step::Set(self.operation(&["=", "+=", "-="], "`=`, `+=` or `-=`")?)
        } else if self.0.eat_text("wait") {
            Step::Wait(self.number()?)
        } else if self.0.eat_text("say") {
            return self.say();
        } else if self.0.eat_text("if") {
            let test = self.operation(&["<", "<=", "==", ">=", ">"], "a comparison")?;
            let then = self.block(depth + 1)?;
            let otherwise = if self.0.eat_text("else") { self.block(depth + 1)? } else { vec![] };
            return Ok(Step::If { test, then, otherwise });
        } else {
            return Err(self.0.expected("`say`, `wait`, `if`, an assignment or `}`"));
        };
        self.0.expect_text(";")?;
        Ok(step)
    }

    fn say(&mut self) -> Result<Step, Error> {
        let speaker = self.name("the speaker's name")?;
        self.0.expect_text(":")?;
        self.0.switch(LexerCondition::Speech);
        let words = self.0.expect_value("the words to say", |token| match token {
            Token::Speech(words) => Ok(words),
            other => Err(other),
        })?;
        self.0.switch(LexerCondition::Initial);
        Ok(Step::Say { speaker, words })
    }

    fn operation(&mut self, signs: &[&'static str], what: &str) -> Result<Operation, Error> {
        let variable = self.name("a variable")?;
        let Some(sign) = signs.iter().find(|sign| self.0.eat_text(sign)) else {
            return Err(self.0.expected(what));
        };
        Ok(Operation { variable, sign, number: self.number()? })
    }

    fn name(&mut self, what: &str) -> Result<String, Error> {
        self.0.expect_value(what, |token| match token {
            Token::Name(name) => Ok(name),
            other => Err(other),
        })
    }

    fn number(&mut self) -> Result<i64, Error> {
        self.0.expect_value("a number", |token| match token {
            Token::Number(number) => Ok(number),
            other => Err(other),
        })
    }
}
