//! Every row of the benchmark, with its target, in the order of the performance page.

mod cliffs;
mod complete;
mod costs;
mod editing;
mod features;
mod inputs;
mod tables;

use crate::row::Row;
use crate::system::Result;

pub fn rows() -> Vec<Row> {
    let sections = [
        complete::tuned,
        complete::untuned,
        tables::actions,
        complete::published,
        tables::constants,
        tables::short_inputs,
        features::rules,
        features::calls,
        features::dynamic,
        cliffs::rows,
        editing::rows,
        costs::rows,
    ];
    sections.iter().flat_map(|rows| rows()).collect()
}

/// The rows whose name has one of the filters as whole parts, and none of those that start with `!`.
pub fn select(filters: &[String]) -> Result<Vec<Row>> {
    let matches = |row: &Row, filter: &str| {
        format!("/{}/", row.name).contains(&format!("/{}/", filter.trim_matches(['/', '!'])))
    };
    let mut rows = rows();
    if let Some(idle) = filters.iter().find(|filter| !rows.iter().any(|row| matches(row, filter))) {
        return Err(format!("no row matches {idle:?}; --list shows them all"));
    }
    let (unwanted, wanted): (Vec<_>, Vec<_>) = filters.iter().partition(|f| f.starts_with('!'));
    rows.retain(|row| wanted.is_empty() || wanted.iter().any(|filter| matches(row, filter)));
    rows.retain(|row| !unwanted.iter().any(|filter| matches(row, filter)));
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;
    use crate::contender::Role;
    use crate::source::source;

    #[test]
    fn a_name_stands_for_one_row_and_a_module_for_one_source() {
        let (mut names, mut modules) = (BTreeSet::new(), BTreeMap::new());
        for row in rows() {
            for each in row.contenders() {
                let made_of = (each.files.clone(), each.table);
                let key = (each.module(), each.label, each.tool.uses_lexlane());
                assert_eq!(*modules.entry(key).or_insert(made_of.clone()), made_of);
            }
            assert!(names.insert(row.name));
        }
    }

    #[test]
    fn a_race_starts_with_one_of_ours_and_only_lexlanes_contenders_name_it() {
        let mut seen = BTreeSet::new();
        for row in rows() {
            let first = row.contenders().first();
            assert!(first.is_none_or(|first| matches!(first.role, Role::Ours)), "{}", row.name);
            for each in row.contenders().iter().filter(|c| seen.insert((c.module(), c.label))) {
                let text = source(each).unwrap();
                assert!(each.tool.uses_lexlane() || !text.contains("lexlane::"), "{}", row.name);
            }
        }
    }

    #[test]
    fn filters_match_whole_parts() {
        let names = |filters: &[&str]| {
            let rows = select(&filters.iter().map(|&f| f.into()).collect::<Vec<_>>());
            rows.map(|rows| rows.into_iter().map(|row| row.name).collect::<Vec<_>>())
        };
        let state = ["actions/state/c", "actions/state/python", "actions/state/json"];
        assert_eq!(names(&["actions/state", "!rust", "!sql"]).unwrap(), state);
        assert!(names(&["action"]).unwrap_err().contains("no row matches"));
    }
}
