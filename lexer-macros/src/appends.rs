//! Recognizes the calls that leave the start of a list as it is.

use proc_macro2::{Delimiter, TokenTree};

/// On each of the runtime's `List` types, these append, or read no element.
const METHODS: [&str; 8] =
    ["extend", "extend_from_slice", "is_empty", "len", "push", "push_back", "push_str", "reserve"];

/// Whether `after`, which follows a value, calls a method that at most appends if that is a list.
pub fn only_appends(after: &[TokenTree]) -> bool {
    matches!(after, [TokenTree::Punct(dot), TokenTree::Ident(method), TokenTree::Group(arguments), ..]
        if dot.as_char() == '.'
            && arguments.delimiter() == Delimiter::Parenthesis
            && METHODS.iter().any(|known| method == known))
}
