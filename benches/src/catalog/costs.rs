//! Rows on build time, program size and memory.

use crate::checkout::Checkout;
use crate::contender::Profile::{Dev, Release};
use crate::cost::Cost;
use crate::row::{Row, Work};

pub fn rows() -> Vec<Row> {
    let mut rows = vec![
        ("first-build/dev", 1.0, Cost::FirstBuild(Dev)),
        ("first-build/release", 1.0, Cost::FirstBuild(Release)),
        ("rebuild/c/dev", 2.0, Cost::Rebuild { table: "c", profile: Dev }),
        ("rebuild/c/release", 2.0, Cost::Rebuild { table: "c", profile: Release }),
        ("rebuild/sql/release", 5.0, Cost::Rebuild { table: "sql", profile: Release }),
        ("rebuild/sql/peak", 1.0, Cost::RebuildMemory { table: "sql", max_megabytes: 300.0 }),
        ("key-words", 1.0, Cost::KeyWords { count: 5_000, max_seconds: 10.0 }),
        ("dynamic/c", 1.0, Cost::BuildAtRunTime { table: "c" }),
        ("memory", 1.0, Cost::Memory { max_kilobytes: 16.0 }),
        ("size/default", 1.0, Cost::Size { max_kilobytes: 120.0 }),
    ];
    if Checkout::own().has_feature("lanes") {
        rows.push(("size/without-lanes", 1.0, Cost::SizeWithoutLanes));
    }
    let row =
        |(name, target, cost)| Row { name: format!("cost/{name}"), target, work: Work::Cost(cost) };
    rows.into_iter().map(row).collect()
}
