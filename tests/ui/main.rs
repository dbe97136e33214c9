//! Each error and warning, as the compiler shows it. `TRYBUILD=overwrite` writes the `.stderr` files.

#[test]
fn messages() {
    trybuild::TestCases::new().compile_fail("tests/ui/*/*.rs");
}
