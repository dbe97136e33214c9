//! The parts of the array of words.

use crate::{from_pair, to_pair};

/// Declares [`Sections`], so that one list gives the order for both reading and writing.
macro_rules! sections {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// The parts of a compiled grammar.
        pub struct Sections<'a> {
            $($(#[$doc])* pub $name: &'a [u16],)*
        }

        impl<'a> Sections<'a> {
            const COUNT: usize = [$(stringify!($name)),*].len();

            /// Finds the sections of `words`.
            ///
            /// # Panics
            /// If `words` is shorter than its header says.
            pub const fn read(words: &'a [u16]) -> Self {
                let (mut lengths, mut rest) = words.split_at(2 * Self::COUNT);
                Self { $($name: take(&mut lengths, &mut rest),)* }
            }

            /// Gives the whole array to `append`, piece by piece.
            pub fn write(&self, append: &mut dyn FnMut(&[u16])) {
                $(append(&to_pair(self.$name.len()));)*
                $(append(self.$name);)*
            }
        }
    };
}

sections! {
    /// One [`Shape`](crate::Shape).
    shape,
    /// For each class, the target of each state.
    next,
    /// For each state, its [`State`](crate::State).
    states,
    /// For each state, the rule of its [`State`](crate::State), or [`UNDECIDED`](crate::UNDECIDED) where
    /// that holds for only one member of its family. It is padded to whole groups of 64.
    cached,
    /// For each state, its cached rule and the first state after which its token is handed out:
    /// the first cut state, or `u16::MAX` for a skip.
    endings,
    /// For each state, one more than its index in `loops`, or 0.
    loop_of,
    /// The bytes on which a state stays itself, as sets of 16 words.
    loops,
    /// For each state, the two-word offset of its list in `accepts`.
    accepts_of,
    /// Lists of a count, then pairs of a rule and the mask of look classes that may follow, best
    /// first.
    accepts,
    /// For each byte its class, or the number of classes plus a node of `trie`.
    byte_classes,
    /// Nodes of 64 entries like those of `byte_classes`, one for each continuation byte.
    trie,
    /// For each class, its [`LookClass`](crate::LookClass).
    look_classes,
    /// For each class, 64 bits for the lead bytes of its characters.
    class_leads,
    /// For each automaton, its start state after each look class.
    starts,
    /// For each condition, its [`Condition`](crate::Condition).
    conditions,
    /// For each rule, and then for each automaton that serves a context, a [`Rule`](crate::Rule).
    rules,
    /// The [`Op`](crate::Op)s of all programs that find groups.
    ops,
    /// Bitmaps of classes, for `ops`.
    sets,
    /// Any number of [`Quote`](crate::Quote)s.
    quotes,
    /// Any number of [`SpecialRule`](crate::SpecialRule)s, by condition and then by rule.
    specials,
}

/// Takes the next length off `lengths`, and a section of that length off `rest`.
const fn take<'a>(lengths: &mut &[u16], rest: &mut &'a [u16]) -> &'a [u16] {
    let Some((len, later)) = lengths.split_first_chunk() else {
        panic!("each section has a length")
    };
    let (section, after) = rest.split_at(from_pair(*len));
    (*lengths, *rest) = (later, after);
    section
}
