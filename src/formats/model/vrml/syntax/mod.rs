//! Reads one file's text into the [`SyntaxTree`].

mod declarations;
mod lexer;
mod values;

use std::sync::Arc;

use anyhow::Result;
use declarations::Scope;
use lexer::Lexer;

use super::{
    limits::{MAX_DEPTH, MAX_NAME, MAX_STATED_NODES},
    schema::{self, FieldType, Interface, Name, NodeKind},
    sources::{Source, SourceLocation, Sources},
    tree::{Node, NodeId, Prototype, SyntaxTree, Value},
};
use crate::formats::text::escaped;

struct Parser<'a, 'f> {
    source: &'a Source<'a>,
    lexer: Lexer<'a>,
    tree: &'a mut SyntaxTree,
    sources: &'a mut Sources<'f>,
    /// The file's own, and those of the PROTOs around `scope`.
    outer: Vec<Scope<'a>>,
    scope: Scope<'a>,
    /// The nodes whose closing brace is still to come.
    open: Vec<NodeId>,
    numbers: Vec<f64>,
    integers: Vec<i32>,
}

/// The file becomes a prototype with no interface, whose index is returned.
pub(crate) fn parse(source: &Source, tree: &mut SyntaxTree, sources: &mut Sources) -> Result<usize> {
    let (lexer, scope) = (Lexer::new(source), Scope::default());
    let mut parser =
        Parser { source, lexer, tree, sources, outer: vec![], scope, open: vec![], numbers: vec![], integers: vec![] };
    parser.body()?;
    if parser.lexer.peek().is_some() {
        return Err(parser.lexer.expected("a node"));
    }
    if let Some(offset) = parser.lexer.not_a_number {
        parser.warn(offset, "infinite and undefined numbers are read as 0");
    }
    let file = parser.close_scope();
    tree.prototypes.push(Arc::new(Prototype { at: source.at(0), ..file }));
    Ok(tree.prototypes.len() - 1)
}

impl<'a> Parser<'a, '_> {
    fn at(&self, offset: usize) -> SourceLocation {
        self.source.at(offset)
    }

    fn warn(&mut self, offset: usize, message: &str) {
        self.sources.warn(self.source.at(offset), message);
    }

    fn check_depth(&self, offset: usize) -> Result<()> {
        if self.open.len() + self.outer.len() >= MAX_DEPTH {
            return Err(self.lexer.error(offset, &format!("nodes are nested past the limit of {MAX_DEPTH} levels")));
        }
        Ok(())
    }

    /// The statements of a file or a PROTO.
    fn body(&mut self) -> Result<()> {
        while !self.lexer.peek_word().is_empty() {
            if !self.statement()? {
                let root = self.node()?;
                self.scope.prototype.roots.extend(root);
            }
        }
        Ok(())
    }

    /// None for NULL, and for a USE of nothing.
    fn node(&mut self) -> Result<Option<NodeId>> {
        self.lexer.peek();
        let start = self.lexer.offset;
        // Pasting one file into another leaves `DEF a DEF b`, and an object with no name leaves `DEF Transform {`.
        let mut labels = Vec::new();
        while self.lexer.take_word(b"DEF") {
            if !self.lexer.at_node() {
                labels.push(self.lexer.word("a name")?);
            }
        }
        let kind = match self.lexer.word("a node")? {
            b"NULL" => return Ok(None),
            b"USE" => return self.reuse(start, &labels),
            kind => kind,
        };
        if !self.lexer.take(b'{') {
            let kind = escaped(&kind[..kind.len().min(40)]);
            return Err(self.lexer.expected(&format!("`{{` to begin a node of type `{kind}`")));
        }
        self.check_depth(start)?;
        let id = self.tree.nodes.len();
        if id >= MAX_STATED_NODES {
            return Err(self.lexer.error(start, &format!("the file is past the limit of {MAX_STATED_NODES} nodes")));
        }
        let (kind, interface) = self.node_type(kind, start)?;
        let name = labels.last().map(|label| Name::from(escaped(&label[..label.len().min(MAX_NAME)])));
        self.tree.nodes.push(Node { kind, name, fields: Vec::new(), at: self.at(start) });
        self.scope.names.extend(labels.into_iter().map(|label| (label, (id, interface.clone()))));
        self.open.push(id);
        match interface {
            Some(interface) => {
                while !self.lexer.take(b'}') {
                    self.field(id, &interface)?;
                }
            }
            None => self.skip_until(b'}')?,
        }
        self.open.pop();
        self.scope.members.push(id);
        Ok(Some(id))
    }

    fn node_type(&mut self, name: &[u8], start: usize) -> Result<(NodeKind, Option<Arc<Interface>>)> {
        if let Some(&index) = self.scopes().find_map(|scope| scope.types.get(name)) {
            return Ok((NodeKind::Instance(index), Some(self.tree.prototypes[index].interface.clone())));
        }
        let name = escaped(&name[..name.len().min(MAX_NAME)]);
        match schema::standard(&name) {
            Some((kind, interface)) => Ok((kind, Some(interface.clone()))),
            None if self.scopes().any(|scope| scope.prototype.interface.name == name) => {
                Err(self.lexer.error(start, &format!("the PROTO `{name}` holds itself, a cycle")))
            }
            None => {
                self.scope.prototype.unsupported.insert(name.into_owned());
                Ok((NodeKind::Unsupported, None))
            }
        }
    }

    fn reuse(&mut self, start: usize, aliases: &[&'a [u8]]) -> Result<Option<NodeId>> {
        let label = self.lexer.word("a name")?;
        let Some(named) = self.scopes().find_map(|scope| scope.names.get(label)).cloned() else {
            self.warn(start, &format!("`{}` is used, but no DEF before it has that name", escaped(label)));
            return Ok(None);
        };
        if self.open.contains(&named.0) {
            return Err(self.lexer.error(start, &format!("`{}` is used inside itself, a cycle", escaped(label))));
        }
        self.scope.names.extend(aliases.iter().map(|&alias| (alias, named.clone())));
        Ok(Some(named.0))
    }

    fn field(&mut self, id: NodeId, interface: &Interface) -> Result<()> {
        let (word, start) = (self.lexer.peek_word(), self.lexer.offset);
        let name = escaped(word);
        let Some(field) = interface.fields.get(&*name) else {
            return self.other_than_field(id, interface, &name, start);
        };
        self.lexer.offset += word.len();
        if self.lexer.take_word(b"IS") {
            return self.link(id, field);
        }
        let value = self.value(&field.name, field.holds)?;
        self.store(id, &field.name, value);
        Ok(())
    }

    fn other_than_field(&mut self, id: NodeId, interface: &Interface, name: &str, start: usize) -> Result<()> {
        if self.statement()? {
            return Ok(());
        }
        // Children straight inside their group are a habit from VRML 1.0.
        if let Some(children) = interface.fields.get("children").filter(|field| field.holds == FieldType::Nodes)
            && self.lexer.at_node()
        {
            let child = self.node()?;
            self.store(id, &children.name, Value::Nodes(child.into_iter().collect()));
            return Ok(());
        }
        if name.is_empty() || self.lexer.at_number() || self.lexer.at_node() {
            return Err(self.lexer.expected(&format!("a field of {} or `}}`", interface.name)));
        }
        self.lexer.word("a field")?;
        if let Some(event) = interface.event(name)
            && self.lexer.take_word(b"IS")
        {
            return self.link(id, event);
        }
        self.warn(start, &format!("{} has no field `{name}`, so that is ignored", interface.name));
        self.skip_value()
    }

    /// A field that is given twice keeps the last value, but no nodes are lost.
    fn store(&mut self, id: NodeId, name: &Name, value: Value) {
        let fields = &mut self.tree.nodes[id].fields;
        // No standard node has more fields than this, and an instance takes the last of equal names.
        let known = fields.iter_mut().rev().take(32).find(|field| Arc::ptr_eq(&field.0, name));
        match (known, value) {
            (Some((_, Value::Nodes(ids))), Value::Nodes(more)) => ids.extend(more),
            (Some(field), value) => field.1 = value,
            (None, value) => fields.push((name.clone(), value)),
        }
    }
}
