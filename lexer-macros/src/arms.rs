//! Lets actions that differ only in their constants share one arm of the `match` on the rule.
//!
//! A table then gives each rule its constants. A jump to an arm of its own would be mispredicted at
//! most key words and operators.

use lexer_compiler::automaton::Interner;
use lexer_compiler::grammar::RuleId;
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::{Block, Expr, Lit, Path, Stmt, UnOp};

use crate::walk::{Node, Walk};

/// The pattern of a `match` arm for these rules, which follow each other.
pub fn pattern(ids: &[RuleId]) -> Option<TokenStream> {
    // rustc compares with each range in turn, and puts only single numbers in a table.
    const MOST_LISTED: usize = 64;
    let [first, last] = [ids.first()?, ids.last()?].map(|id| Literal::u16_unsuffixed(id.0));
    let all = ids.iter().map(|id| Literal::u16_unsuffixed(id.0));
    Some(if ids.len() > MOST_LISTED { quote!(#first..=#last) } else { quote!(#(#all)|*) })
}

/// Gives one number to all that have the same key, in the order in which keys first come.
#[derive(Default)]
pub struct Numbers(Interner);

impl Numbers {
    pub fn of(&mut self, key: &str) -> usize {
        self.0.intern(&key.bytes().map(u32::from).collect::<Vec<_>>()) as usize
    }
}

/// What `code` has in common with all that it can share an arm with, if there can be any such.
pub fn shape(code: &Expr) -> Option<String> {
    let (mut code, mut has_own_parts) = (code.clone(), false);
    // A macro or an item may mean something else each time that it is written.
    Walk(&mut |node| {
        has_own_parts |= matches!(node, Node::Macro | Node::Item | Node::Expr(Expr::Verbatim(_)));
        true
    })
    .expr(&mut code);
    constants(&mut code, true, &mut |constant, _| {
        let kind = match &*constant {
            Expr::Path(path) => {
                let owner = path.path.segments.iter().take(path.path.segments.len() - 1);
                quote!(#(#owner)::*)
            }
            other => literal_kind(other).into_token_stream(),
        };
        *constant = Expr::Verbatim(quote!(constant(#kind)));
    });
    Some(code.to_token_stream().to_string()).filter(|key| !has_own_parts && !key.contains('$'))
}

/// The code of one arm for `members`, which have the same [`shape`], each with its rules.
pub struct Shared {
    pub code: Expr,
    /// Each name that `code` uses for a path, and the path of each member. These may have different
    /// types, as functions do, so the caller must bind them with care.
    pub paths: Vec<(syn::Ident, Vec<Expr>)>,
}

/// `rule` is the variable that holds the rule. A path that is the value of `code` and that passes
/// `is_token` is surely of one type with its like.
pub fn share(
    private: &TokenStream,
    members: &[(&Expr, &[RuleId])],
    rule: &TokenStream,
    is_token: &dyn Fn(&Path) -> bool,
) -> Shared {
    let list = |code: &Expr| {
        let mut all = Vec::new();
        constants(&mut code.clone(), true, &mut |constant, _| all.push(constant.clone()));
        all
    };
    let lists: Vec<_> = members.iter().map(|(code, _)| list(code)).collect();
    let (mut code, mut paths, mut index) = (members[0].0.clone(), Vec::new(), 0);
    constants(&mut code, true, &mut |constant, is_value| {
        let column: Vec<_> = lists.iter().map(|list| &list[index]).collect();
        index += 1;
        let text = constant.to_token_stream().to_string();
        if column.iter().all(|other| other.to_token_stream().to_string() == text) {
            return;
        }
        let is_token = |value: &&Expr| matches!(value, Expr::Path(path) if is_token(&path.path));
        *constant = Expr::Verbatim(if literal_kind(constant).is_some() {
            let first = members[0].1[0].0;
            let values = column
                .iter()
                .zip(members)
                .flat_map(|(value, (_, ids))| ids.iter().map(move |_| value));
            quote!((&[#(#values),*])[(#rule - #first) as usize])
        } else if is_value && column.iter().all(is_token) {
            table(private, rule, members.iter().map(|member| member.1).zip(column))
        } else {
            let name = syn::Ident::new(&format!("__path_{index}"), proc_macro2::Span::mixed_site());
            paths.push((name.clone(), column.into_iter().cloned().collect()));
            name.into_token_stream()
        });
    });
    Shared { code, paths }
}

/// A `match` that gives each of these rules its value. The last arm takes all other numbers too, so
/// that it needs no branch for them.
pub fn choice<'a>(
    rule: &TokenStream,
    arms: impl Iterator<Item = (&'a [RuleId], impl ToTokens)>,
) -> TokenStream {
    let mut arms: Vec<_> = arms.filter_map(|(ids, value)| Some((pattern(ids)?, value))).collect();
    let Some((last, _)) = arms.last_mut() else { return quote!(::core::unreachable!()) };
    *last = quote!(_);
    let arms = arms.iter().map(|(pattern, value)| quote!(#pattern => #value,));
    quote!(match #rule { #(#arms)* })
}

/// A [`choice`] of constants, which the optimizer turns into a table wherever it stands.
pub fn table<'a>(
    private: &TokenStream,
    rule: &TokenStream,
    arms: impl Iterator<Item = (&'a [RuleId], impl ToTokens)>,
) -> TokenStream {
    let choice = choice(rule, arms);
    quote!(#private::tabled(#choice))
}

/// What two literals must have in common to be of one type.
fn literal_kind(code: &Expr) -> Option<String> {
    match code {
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => literal_kind(&unary.expr),
        Expr::Lit(literal) => Some(match &literal.lit {
            Lit::Int(number) => format!("int{}", number.suffix()),
            Lit::Float(number) => format!("float{}", number.suffix()),
            Lit::Bool(_) => "bool".into(),
            Lit::Char(_) => "char".into(),
            Lit::Byte(_) => "byte".into(),
            Lit::Str(_) => "str".into(),
            _ => return None,
        }),
        _ => None,
    }
}

/// Whether `path` names a variant, by the look of it. A name in capitals may be a constant of any type.
pub fn names_variant(path: &Path) -> bool {
    let name = path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default();
    name.chars().filter(|c| c.is_uppercase()).count() <= 1 || name.contains(char::is_lowercase)
}

/// Whether `path` names a variant or a constant of a type, by the look of it.
fn is_member(path: &Path) -> bool {
    let is_capital =
        |segment: &syn::PathSegment| segment.ident.to_string().starts_with(char::is_uppercase);
    path.segments.len() > 1 && path.segments.iter().rev().take(2).all(is_capital)
}

/// Shows `visit` each constant of `code` that a look-up could stand in for, and says whether that is
/// the value of the action. It leaves out the places where a constant means more than its value: under
/// `&` or `as`, as a receiver, in a type or a pattern, and in calls of `lex`, which the macro reads.
fn constants(code: &mut Expr, is_value: bool, visit: &mut dyn FnMut(&mut Expr, bool)) {
    let mut inner = |part: &mut Expr| constants(part, false, visit);
    match code {
        _ if literal_kind(code).is_some() => visit(code, is_value),
        Expr::Path(path) if path.qself.is_none() && is_member(&path.path) => visit(code, is_value),
        Expr::Assign(assign) => inner(&mut assign.right),
        Expr::Call(call) => call.args.iter_mut().for_each(inner),
        Expr::Struct(value) => value.fields.iter_mut().for_each(|field| inner(&mut field.expr)),
        Expr::Tuple(tuple) => tuple.elems.iter_mut().for_each(inner),
        Expr::MethodCall(call) if !matches!(&*call.receiver, Expr::Path(path) if path.path.is_ident("lex")) =>
        {
            call.args.iter_mut().for_each(inner);
        }
        Expr::Group(group) => constants(&mut group.expr, is_value, visit),
        Expr::Block(block) => in_block(&mut block.block, is_value && block.label.is_none(), visit),
        Expr::If(choice) => {
            in_block(&mut choice.then_branch, is_value, visit);
            choice.else_branch.iter_mut().for_each(|(_, other)| constants(other, is_value, visit));
        }
        _ => {}
    }
}

fn in_block(block: &mut Block, is_value: bool, visit: &mut dyn FnMut(&mut Expr, bool)) {
    let last = block.stmts.len().saturating_sub(1);
    for (index, statement) in block.stmts.iter_mut().enumerate() {
        match statement {
            // An attribute may be a `cfg`, under which a path need not exist.
            _ if has_attribute(statement) => {}
            Stmt::Expr(code, semicolon) => {
                constants(code, is_value && index == last && semicolon.is_none(), visit)
            }
            Stmt::Local(local) => {
                local.init.iter_mut().for_each(|init| constants(&mut init.expr, false, visit))
            }
            _ => {}
        }
    }
}

pub fn has_attribute(statement: &Stmt) -> bool {
    let first = statement.to_token_stream().into_iter().next();
    matches!(first, Some(proc_macro2::TokenTree::Punct(punct)) if punct.as_char() == '#')
}
