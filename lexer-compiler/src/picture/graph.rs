//! A labelled graph, and its two notations. In both, a label is only ever text.

#[derive(Default)]
pub struct Graph {
    /// A label is a list of lines.
    nodes: Vec<(u32, Shape, Vec<String>)>,
    edges: Vec<(u32, u32, Vec<String>)>,
}

#[derive(Clone, Copy)]
pub enum Shape {
    Start,
    Plain,
    Accepting,
}

impl Graph {
    pub(super) fn node(&mut self, id: u32, shape: Shape, label: Vec<String>) {
        self.nodes.push((id, shape, label));
    }

    pub(super) fn edge(&mut self, from: u32, to: u32, label: Vec<String>) {
        self.edges.push((from, to, label));
    }

    pub fn dot(&self) -> String {
        // Graphviz reads entities even in a plain label.
        let escape =
            |line: &String| line.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;");
        let text = |label: &[String]| label.iter().map(escape).collect::<Vec<_>>().join(r"\n");
        let mut dot = String::from(
            "digraph {\n    rankdir=LR\n    node [fontname=monospace]\n    edge [fontname=monospace]\n",
        );
        for (id, shape, label) in &self.nodes {
            let style = match shape {
                Shape::Start => "shape=box, style=\"rounded,filled\", fillcolor=lightgrey",
                Shape::Plain => "shape=ellipse, width=0.5",
                Shape::Accepting => "shape=box, peripheries=2",
            };
            dot += &format!("    s{id} [label=\"{}\", {style}]\n", text(label));
        }
        for (from, to, label) in &self.edges {
            dot += &format!("    s{from} -> s{to} [label=\"{}\"]\n", text(label));
        }
        dot + "}\n"
    }

    pub fn mermaid(&self) -> String {
        // Mermaid reads HTML, Markdown, formulas and directives in a label, but not in its entities.
        let escape = |c: char| match c {
            ' ' | '-' | '+' | '.' | ',' | '/' | '=' | '?' | '^' => c.to_string(),
            _ if c.is_ascii_punctuation() => format!("#{};", u32::from(c)),
            _ => c.to_string(),
        };
        let line = |line: &String| line.chars().map(escape).collect::<String>();
        let text = |label: &[String]| label.iter().map(line).collect::<Vec<_>>().join("<br>");
        let mut mermaid = String::from("flowchart LR\n");
        for (id, shape, label) in &self.nodes {
            let (open, close) = match shape {
                Shape::Start => ("([", "])"),
                Shape::Plain => ("((", "))"),
                Shape::Accepting => ("[[", "]]"),
            };
            mermaid += &format!("    s{id}{open}\"{}\"{close}\n", text(label));
        }
        for (from, to, label) in &self.edges {
            mermaid += &format!("    s{from} -->|\"{}\"| s{to}\n", text(label));
        }
        mermaid
    }
}
