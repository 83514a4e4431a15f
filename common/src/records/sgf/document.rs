//! A record that can be changed and written, with nothing of the original lost.

use std::fmt;

use super::Tree;
use super::syntax::runs_on;

/// A game's tree of nodes. Nodes are named by number; those of a main line that was read from a
/// file are numbered from 0 in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    nodes: Vec<Node>,
    /// The other games of a collection, as they were written.
    rest: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Node {
    /// The values keep their escapes.
    properties: Vec<(String, Vec<String>)>,
    children: Vec<usize>,
}

impl Default for Document {
    fn default() -> Document {
        Document { nodes: vec![Node::default()], rest: String::new() }
    }
}

impl Document {
    /// The first node.
    pub const ROOT: usize = 0;

    pub(crate) fn from_tree(tree: &Tree<'_>) -> Document {
        let mut document = Document { rest: tree.rest.to_owned(), ..Document::default() };
        for &parent in &tree.parents {
            document.add_node(parent);
        }
        for (node, properties) in document.nodes.iter_mut().zip(&tree.nodes) {
            let values = |values: &[&str]| values.iter().map(|&value| value.to_owned()).collect();
            node.properties = properties.iter().map(|p| (p.name(), values(&p.values))).collect();
        }
        document
    }

    /// Adds an empty node after `parent`, as its last variation.
    pub fn add_node(&mut self, parent: usize) -> usize {
        let node = self.nodes.len();
        self.nodes[parent].children.push(node);
        self.nodes.push(Node::default());
        node
    }

    /// The nodes that follow `node`, the main line's first.
    pub fn children(&self, node: usize) -> &[usize] {
        &self.nodes[node].children
    }

    /// Takes the variation that starts with `child` out of the record.
    pub fn remove_variation(&mut self, parent: usize, child: usize) {
        self.nodes[parent].children.retain(|&other| other != child);
    }

    /// The names of a node's properties.
    pub fn names(&self, node: usize) -> impl Iterator<Item = &str> {
        self.nodes[node].properties.iter().map(|(name, _)| name.as_str())
    }

    /// A property's text, without its escapes.
    pub fn get(&self, node: usize, name: &str) -> Option<String> {
        let named = self.nodes[node].properties.iter().filter(|(own, _)| own == name);
        let values = named.flat_map(|(_, values)| values).map(|value| unescape(value));
        values.reduce(|all, more| all + "\n" + &more)
    }

    /// Gives a property this text, in place of any that it had.
    pub fn set(&mut self, node: usize, name: &str, text: impl fmt::Display) {
        self.set_all(node, name, [text]);
    }

    /// Gives a property these values, or with none, removes it.
    pub fn set_all(
        &mut self,
        node: usize,
        name: &str,
        texts: impl IntoIterator<Item: fmt::Display>,
    ) {
        let values: Vec<String> = texts.into_iter().map(|text| escape(&text.to_string())).collect();
        let properties = &mut self.nodes[node].properties;
        let place = properties.iter().position(|(own, _)| own == name).unwrap_or(properties.len());
        properties.retain(|(own, _)| own != name);
        if !values.is_empty() {
            properties.insert(place, (name.to_owned(), values));
        }
    }

    /// Adds a paragraph to a node's comment.
    pub fn comment(&mut self, node: usize, text: &str) {
        let old = self.get(node, "C").filter(|old| !old.is_empty());
        self.set(node, "C", old.map_or_else(|| text.to_owned(), |old| format!("{old}\n\n{text}")));
    }
}

/// A text's value.
fn escape(text: &str) -> String {
    let value = text.replace('\\', "\\\\").replace(']', "\\]");
    // The reader would take a text such as `甲B[1` for damage, unless its `[` is escaped too.
    if runs_on(&value) { value.replace('[', "\\[") } else { value }
}

/// A value's text.
pub(crate) fn unescape(value: &str) -> String {
    let (mut text, mut chars) = (String::new(), value.chars());
    while let Some(c) = chars.next() {
        // An escaped line break is no part of the text.
        text.extend(if c == '\\' { chars.next().filter(|&c| c != '\n') } else { Some(c) });
    }
    text
}

/// A node on each line.
impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // What is yet to be written, last first: a node and what opens it, or a closing bracket.
        let mut pending = vec![None, Some((Document::ROOT, "(;"))];
        while let Some(next) = pending.pop() {
            let Some((index, opening)) = next else {
                f.write_str(")")?;
                continue;
            };
            f.write_str(opening)?;
            for (name, values) in &self.nodes[index].properties {
                write!(f, "{name}[{}]", values.join("]["))?;
            }
            match self.nodes[index].children[..] {
                [only] => pending.push(Some((only, "\n;"))),
                ref several => {
                    pending.extend(
                        several.iter().rev().flat_map(|&child| [None, Some((child, "\n(;"))]),
                    );
                }
            }
        }
        write!(f, "\n{}", self.rest)
    }
}
