//! One small language, parsed three times on the same tokens: sums and products of numbers, names
//! and calls, such as `max(1, x) * (2 + 3)`. `with_rowan` keeps its text in a tree.

pub mod lexer;
pub mod with_chumsky;
pub mod with_lalrpop;
pub mod with_rowan;
pub mod with_winnow;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr<'s> {
    Int(u64),
    Name(&'s str),
    Call(&'s str, Vec<Self>),
    Add(Box<Self>, Box<Self>),
    Mul(Box<Self>, Box<Self>),
}

impl Expr<'_> {
    fn sum(self, right: Self) -> Self {
        Self::Add(self.into(), right.into())
    }

    fn product(self, right: Self) -> Self {
        Self::Mul(self.into(), right.into())
    }
}

#[cfg(test)]
mod tests;
