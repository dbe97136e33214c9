//! Runs a token enum's rule under a [`Watch`].

use super::source::Source;
use super::{Lex, Lexer, UNMATCHED};
use crate::error::{Error, Fault};
use crate::position::Site;
use crate::scan::Match;
use crate::tables::RuleId;
use crate::text::Operations;
use crate::watch::{Arrival, Departure, Verdict, Watch};

impl Watch {
    /// Runs `action` on `lexer`, whose span `rule` has matched, and notes what it does.
    pub fn observe_token<'s, T: Lex<'s>>(
        &'static self,
        rule: RuleId,
        lexer: &mut Lexer<'s, T>,
        action: impl FnOnce(&mut Lexer<'s, T>) -> super::Verdict<T, T::Error>,
    ) -> super::Verdict<T, T::Error> {
        let (bytes, span) = (lexer.source().__bytes(), lexer.span());
        let scanner = &mut lexer.scanner;
        let (place, (start, end)) = (scanner.place(bytes), scanner.offsets());
        if rule == UNMATCHED {
            let text = str::from_utf8(&bytes[start..end]).ok();
            let fault: Fault = match text.filter(|_| scanner.matcher.tables().is_text) {
                Some(text) => text.unmatched(),
                None => bytes[start..end].unmatched(),
            };
            self.fault(&Error::new(fault, Site { span, place, source: None }));
        }
        if !self.knows(rule) {
            return action(lexer);
        }
        let (found, depth) = (Match { rule, start, end, far: end }, scanner.stacks.covered.len());
        let arrival = Arrival { bytes, found, place, source: None, depth, is_retry: false };
        let visit = self.enter(&mut scanner.matcher, &arrival);
        let verdict = action(lexer);
        visit.leave(&Departure {
            verdict: match verdict {
                None => Verdict::Nothing,
                Some(Ok(_)) => Verdict::Token,
                Some(Err(_)) => Verdict::Error,
            },
            condition: lexer.scanner.matcher.condition(),
            depth: lexer.scanner.stacks.covered.len(),
            cursor: lexer.scanner.offsets().1,
            has_spliced: false,
        });
        verdict
    }
}
