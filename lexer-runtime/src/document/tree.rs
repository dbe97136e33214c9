//! A B-tree of the stretches that make up a text. It holds their lengths and no offsets, so an edit
//! takes logarithmic time.

use alloc::vec::Vec;
use core::ops::{Add, Range};

/// The most children of a node.
const WIDTH: usize = 16;

/// What is known of some stretches in a row.
pub(super) trait Sum: Copy + Default + Add<Output = Self> {
    fn len(&self) -> usize;
}

/// A stretch of at least one byte.
pub(super) trait Stretch {
    type Sum: Sum;

    fn sum(&self) -> Self::Sum;
}

#[derive(Clone)]
pub(super) struct Tree<T: Stretch> {
    sum: T::Sum,
    node: Node<T>,
}

#[derive(Clone)]
enum Node<T: Stretch> {
    Leaf(Vec<T>),
    Branch(Vec<Tree<T>>),
}

impl<T: Stretch> Stretch for Tree<T> {
    type Sum = T::Sum;

    fn sum(&self) -> T::Sum {
        self.sum
    }
}

fn total<T: Stretch>(all: &[T]) -> T::Sum {
    all.iter().fold(T::Sum::default(), |sum, next| sum + next.sum())
}

/// The first of `all` with which the sum is `enough`. `before` goes on to the sum before it.
fn first<'a, T: Stretch>(
    all: &'a [T],
    before: &mut T::Sum,
    enough: &impl Fn(&T::Sum) -> bool,
) -> Option<&'a T> {
    all.iter().find(|next| {
        let with = *before + next.sum();
        let is_enough = enough(&with);
        *before = if is_enough { *before } else { with };
        is_enough
    })
}

/// The index and the start of the one of `all` that holds the byte at `offset`, or else their end.
fn holder<T: Stretch>(all: &[T], offset: usize) -> (usize, usize) {
    let mut start = 0;
    for (index, next) in all.iter().enumerate() {
        if offset < start + next.sum().len() {
            return (index, start);
        }
        start += next.sum().len();
    }
    (all.len(), start)
}

/// `all` in groups that are half full, or nearly.
fn groups<T>(all: Vec<T>) -> impl Iterator<Item = Vec<T>> {
    let (count, mut all) = (all.len() / (WIDTH / 2), all.into_iter());
    (1..=count).rev().map(move |left| {
        let len = all.len() / left;
        all.by_ref().take(len).collect()
    })
}

impl<T: Stretch> Tree<T> {
    pub fn new(only: T) -> Self {
        Self::of(Node::Leaf(alloc::vec![only]))
    }

    fn of(node: Node<T>) -> Self {
        let mut tree = Self { sum: T::Sum::default(), node };
        tree.add_up();
        tree
    }

    fn add_up(&mut self) {
        self.sum = match &self.node {
            Node::Leaf(stretches) => total(stretches),
            Node::Branch(children) => total(children),
        };
    }

    fn width(&self) -> usize {
        match &self.node {
            Node::Leaf(stretches) => stretches.len(),
            Node::Branch(children) => children.len(),
        }
    }

    /// The first stretch with which the sum from the start is `enough`, and the sum before it. A sum
    /// that is enough must stay so as it grows.
    pub fn find(&self, enough: impl Fn(&T::Sum) -> bool) -> Option<(T::Sum, &T)> {
        let (mut before, mut tree) =
            (T::Sum::default(), Some(self).filter(|all| enough(&all.sum))?);
        loop {
            match &tree.node {
                Node::Branch(children) => tree = first(children, &mut before, &enough)?,
                Node::Leaf(stretches) => {
                    return first(stretches, &mut before, &enough).map(|found| (before, found));
                }
            }
        }
    }

    /// The stretch that holds the byte at `offset`, and its start.
    pub fn at(&self, offset: usize) -> (usize, &T) {
        let (mut before, mut tree) = (0, self);
        loop {
            match &tree.node {
                Node::Branch(children) => {
                    let (index, start) = holder(children, offset - before);
                    (before, tree) = (before + start, &children[index]);
                }
                Node::Leaf(stretches) => {
                    let (index, start) = holder(stretches, offset - before);
                    return (before + start, &stretches[index]);
                }
            }
        }
    }

    /// Puts `new` in place of the stretches in `range`, of which there is at least one.
    pub fn splice(&mut self, range: Range<usize>, new: impl IntoIterator<Item = T>) {
        self.replace(range, &mut new.into_iter());
        while self.width() > WIDTH {
            self.node = Node::Branch(self.split());
        }
        while let Node::Branch(children) = &mut self.node
            && children.len() == 1
        {
            *self = children.remove(0);
        }
    }

    /// As [`Tree::splice`], but it may leave this node with too many children, or with none.
    fn replace(&mut self, range: Range<usize>, new: &mut dyn Iterator<Item = T>) {
        match &mut self.node {
            Node::Leaf(stretches) => {
                let old = holder(stretches, range.start).0..holder(stretches, range.end).0;
                stretches.splice(old, new);
            }
            Node::Branch(children) => {
                let (first, start) = holder(children, range.start);
                let (last, last_start) = holder(children, range.end - 1);
                if last > first {
                    children[last].replace(0..range.end - last_start, &mut core::iter::empty());
                    let is_spent = children[last].width() == 0;
                    children.drain(first + 1..last + usize::from(is_spent));
                }
                let child = &mut children[first];
                child.replace(range.start - start..child.sum.len().min(range.end - start), new);
                if !(1..=WIDTH).contains(&child.width()) {
                    let parts = child.split();
                    children.splice(first..=first, parts);
                }
            }
        }
        self.add_up();
    }

    /// Moves the children to new nodes of this height.
    fn split(&mut self) -> Vec<Self> {
        match core::mem::replace(&mut self.node, Node::Leaf(Vec::new())) {
            Node::Leaf(stretches) => groups(stretches).map(Node::Leaf).map(Self::of).collect(),
            Node::Branch(children) => groups(children).map(Node::Branch).map(Self::of).collect(),
        }
    }
}
