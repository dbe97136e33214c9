//! The one visitor of syntax trees. syn's whole traversal is compiled anew for each, in every user's
//! first build.

use syn::visit_mut::{self, VisitMut};
use syn::{
    Expr, Generics, Item, Lifetime, Macro, ParenthesizedGenericArguments, Type, WhereClause,
};

pub enum Node<'a> {
    Expr(&'a mut Expr),
    /// An expression again, after its parts.
    Done(&'a mut Expr),
    Type(&'a mut Type),
    Lifetime(&'a mut Lifetime),
    Where(&'a mut WhereClause),
    /// The arguments of an `Fn` trait.
    FnArguments,
    Macro,
    Item,
}

/// Shows nodes to a function, which says whether to go on into their parts.
pub struct Walk<'a>(pub &'a mut dyn FnMut(Node<'_>) -> bool);

impl Walk<'_> {
    pub fn expr(mut self, expr: &mut Expr) {
        self.visit_expr_mut(expr);
    }

    pub fn ty(mut self, ty: &mut Type) {
        self.visit_type_mut(ty);
    }

    pub fn generics(mut self, generics: &mut Generics) {
        self.visit_generics_mut(generics);
    }
}

impl VisitMut for Walk<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if self.0(Node::Expr(expr)) {
            visit_mut::visit_expr_mut(self, expr);
            self.0(Node::Done(expr));
        }
    }

    fn visit_type_mut(&mut self, ty: &mut Type) {
        if self.0(Node::Type(ty)) {
            visit_mut::visit_type_mut(self, ty);
        }
    }

    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        self.0(Node::Lifetime(lifetime));
    }

    fn visit_where_clause_mut(&mut self, clause: &mut WhereClause) {
        if self.0(Node::Where(clause)) {
            visit_mut::visit_where_clause_mut(self, clause);
        }
    }

    fn visit_parenthesized_generic_arguments_mut(
        &mut self,
        arguments: &mut ParenthesizedGenericArguments,
    ) {
        if self.0(Node::FnArguments) {
            visit_mut::visit_parenthesized_generic_arguments_mut(self, arguments);
        }
    }

    fn visit_macro_mut(&mut self, _: &mut Macro) {
        self.0(Node::Macro);
    }

    /// An item has exits and lifetimes of its own.
    fn visit_item_mut(&mut self, _: &mut Item) {
        self.0(Node::Item);
    }
}

/// Replaces the lifetime `old` with `new`.
pub fn rename(ty: &mut Type, old: &Lifetime, new: &Lifetime) {
    Walk(&mut |node| {
        if let Node::Lifetime(lifetime) = node
            && lifetime == old
        {
            *lifetime = new.clone();
        }
        true
    })
    .ty(ty);
}
