//! The option `pictures`.

/// A graph that the macros drew, in two notations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Picture {
    /// For Graphviz's `dot`.
    pub dot: &'static str,
    /// As a Mermaid flowchart.
    pub mermaid: &'static str,
}
