//! Rows on the cost of a keystroke.

use super::inputs::{DJANGO, SYN};
use crate::cost::Cost;
use crate::row::{Row, Work};
use crate::typing::{Language, Typing};

pub fn rows() -> Vec<Row> {
    let languages = [
        Language { name: "rust", grammar_version: "0.24.2", input: SYN },
        Language { name: "python", grammar_version: "0.25.0", input: DJANGO },
    ];
    let rows = |language: Language| {
        let rows = [
            ("median", 5.0, Typing::Median(language)),
            ("worst", 5.0, Typing::Worst(language)),
            ("100-mb", 0.5, Typing::Huge(language)),
        ];
        rows.map(|(name, target, typing)| {
            let name = format!("editing/{}/{name}", language.name);
            Row { name, target, work: Work::Cost(Cost::Keystroke(typing)) }
        })
    };
    languages.into_iter().flat_map(rows).collect()
}
