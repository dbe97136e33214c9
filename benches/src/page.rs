//! Puts the results into the performance page, between its markers, and draws its chart.

use std::collections::BTreeMap;

use crate::c_peers::CPeers;
use crate::contender::{BUILDER, DERIVE, LEXER};
use crate::report::{self, times};
use crate::row::{Outcome, Row, Work};
use crate::simd::Simd;
use crate::standing::{Standing, Unit};
use crate::system::{self, Result};
use crate::{catalog, chart, manifest};

/// Writes the page into the cache, or over the project's. Only a table whose rows were all chosen
/// changes, and the chart and the list of inputs only if all rows of speed were.
pub fn publish(
    chosen: &[Row],
    outcomes: &[Outcome],
    c_peers: &CPeers,
    in_docs: bool,
) -> Result<()> {
    let docs = system::project().join("docs");
    let folder = if in_docs { docs.clone() } else { system::cache() };
    let mut left_out = catalog::rows();
    left_out.retain(|row| chosen.iter().all(|chosen| chosen.name != row.name));

    let mut page = system::read(&docs.join("performance.md"))?;
    for section in outcomes.chunk_by(|a, b| a.row.section() == b.row.section()) {
        let name = section[0].row.section();
        if left_out.iter().all(|row| row.section() != name) {
            page = replace(&page, name, &table(section))?;
        }
    }
    if left_out.iter().all(|row| matches!(row.work, Work::Cost(_))) {
        page = replace(&page, "machine", &machine(c_peers)?)?;
        page = replace(&page, "inputs", &inputs(outcomes)?)?;
        system::write(&folder.join("performance.svg"), chart::svg(outcomes, &system::processor()))?;
    }
    system::write(&folder.join("performance.md"), page)
}

/// Replaces what lies between `<!-- name -->` and the next `<!-- end -->`.
fn replace(page: &str, name: &str, text: &str) -> Result<String> {
    let (start, end) = (format!("<!-- {name} -->\n"), "<!-- end -->");
    let missing = || format!("docs/performance.md lacks `{}` or its `{end}`", start.trim());
    let (before, rest) = page.split_once(&start).ok_or_else(missing)?;
    let (_, after) = rest.split_once(end).ok_or_else(missing)?;
    Ok(format!("{before}{start}\n{text}\n{end}{after}"))
}

fn machine(c_peers: &CPeers) -> Result<String> {
    let (rustc, logos) = (system::rustc_version()?, format!("logos {}", manifest::LOGOS_VERSION));
    let versions: Vec<_> = [&*rustc, &logos].into_iter().chain(c_peers.versions()).collect();
    Ok(format!("Measured on {}, with {}.\n", system::processor(), versions.join(", ")))
}

fn inputs(outcomes: &[Outcome]) -> Result<String> {
    let mut credits = BTreeMap::new();
    for outcome in outcomes {
        if let Work::Race { input, .. } = outcome.row.work {
            credits.insert(input.name, input.credit()?);
        }
    }
    let rows: String =
        credits.iter().map(|(name, from)| format!("| {name} | {from} |\n")).collect();
    Ok(format!("| Input | Source |\n|---|---|\n{rows}"))
}

struct Column {
    heading: String,
    is_numeric: bool,
    cells: Vec<String>,
}

fn value(standing: &Standing, value: f64) -> String {
    match standing.unit {
        Unit::MegabytesPerSecond => report::number(standing.unit, value),
        unit => format!("{} {}", report::number(unit, value), report::unit(unit)),
    }
}

fn columns(outcomes: &[Outcome]) -> Vec<Column> {
    let column = |heading: &str, is_numeric, cell: &dyn Fn(&Outcome) -> Option<String>| {
        let cells = outcomes.iter().map(|outcome| cell(outcome).unwrap_or_default()).collect();
        Column { heading: heading.into(), is_numeric, cells }
    };
    let mut columns = vec![
        column("Row", false, &|outcome| Some(outcome.row.name.clone())),
        column("Input", false, &|outcome| match outcome.row.work {
            Work::Race { input, .. } => Some(input.name.into()),
            Work::Cost(_) => None,
        }),
        column("Peers", false, &|outcome| {
            let native = outcome.standings.first()?;
            Some(report::list(native.peers_best_first(), |each| value(native, each)))
        }),
    ];
    let has_paths = outcomes.iter().any(|outcome| outcome.standings.len() > 1);
    for (index, simd) in Simd::all().iter().enumerate() {
        let path = if has_paths { format!("{}: ", simd.name()) } else { String::new() };
        for (label, heading) in [(LEXER, "`lexer!`"), (DERIVE, DERIVE), (BUILDER, BUILDER)] {
            columns.push(column(&format!("{path}{heading}"), true, &|outcome| {
                let standing = outcome.standings.get(index)?;
                Some(value(standing, standing.ours.iter().find(|ours| ours.label == label)?.value))
            }));
        }
        columns.push(column(&format!("{path}ratio"), true, &|outcome| {
            let (_, ratio) = outcome.standings.get(index)?.ratio()?;
            let stress = if ratio < outcome.row.target { "**" } else { "" };
            Some(format!("{stress}{}{stress}", times(ratio)))
        }));
    }
    columns.push(column("Target", true, &|outcome| Some(format!("{}x", outcome.row.target))));
    columns.retain(|column| column.cells.iter().any(|cell| !cell.is_empty()));
    columns
}

fn table(outcomes: &[Outcome]) -> String {
    let columns = columns(outcomes);
    let line = |cell: &dyn Fn(&Column) -> &str| {
        format!("| {} |\n", columns.iter().map(cell).collect::<Vec<_>>().join(" | "))
    };
    let mut table = line(&|column| &column.heading);
    table += &line(&|column| if column.is_numeric { "--:" } else { "---" });
    table.extend((0..outcomes.len()).map(|index| line(&|column| &column.cells[index])));
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_named_part_of_a_page_changes() {
        let page = "a\n<!-- x -->\nold\n<!-- end -->\nb\n<!-- y -->\n<!-- end -->\n";
        let new = "a\n<!-- x -->\n\nnew\n\n<!-- end -->\nb\n<!-- y -->\n<!-- end -->\n";
        assert_eq!(replace(page, "x", "new\n").unwrap(), new);
        assert!(replace(page, "z", "").unwrap_err().contains("<!-- z -->"));
    }

    #[test]
    fn the_page_has_a_place_for_each_section_in_the_order_of_the_chart() {
        let page = system::read(&system::project().join("docs/performance.md")).unwrap();
        let place = |row: &Row| page.find(&format!("<!-- {} -->", row.section())).expect(&row.name);
        assert!(catalog::rows().iter().map(place).is_sorted());
    }
}
