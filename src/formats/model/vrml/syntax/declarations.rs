//! PROTO, EXTERNPROTO, IS and ROUTE.

use std::{iter, mem, sync::Arc};

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Parser;
use crate::formats::model::vrml::{
    limits::MAX_NAME,
    schema::{Access, Field, FieldType, Interface, NodeKind},
    tree::{INSTANCE, NodeId, Prototype, Route, Value},
};
use crate::formats::text::escaped;

/// A node, with its interface if its type is supported.
type NamedNode = (NodeId, Option<Arc<Interface>>);

/// The names of one file or PROTO.
#[derive(Default)]
pub(crate) struct Scope<'a> {
    pub(crate) names: FxHashMap<&'a [u8], NamedNode>,
    pub(crate) types: FxHashMap<&'a [u8], usize>,
    /// Children first.
    pub(crate) members: Vec<NodeId>,
    pub(crate) prototype: Prototype,
    routes: Vec<[RouteEnd<'a>; 2]>,
}

struct RouteEnd<'a> {
    offset: usize,
    label: &'a [u8],
    event: &'a [u8],
    /// What the label meant where the ROUTE stood. It may be defined only later.
    named: Option<NamedNode>,
}

impl<'a> Parser<'a, '_> {
    pub(super) fn scopes(&self) -> impl Iterator<Item = &Scope<'a>> {
        iter::once(&self.scope).chain(self.outer.iter().rev())
    }

    /// Reads a statement other than a node, if one is next.
    pub(super) fn statement(&mut self) -> Result<bool> {
        if self.lexer.take_word(b"ROUTE") {
            let from = self.route_end()?;
            if !self.lexer.take_word(b"TO") && !self.lexer.take_word(b"to") {
                return Err(self.lexer.expected("TO"));
            }
            let to = self.route_end()?;
            self.scope.routes.push([from, to]);
        } else if self.lexer.take_word(b"PROTO") {
            self.prototype(false)?;
        } else if self.lexer.take_word(b"EXTERNPROTO") {
            self.prototype(true)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Exporters put dots in names, and the standard allows spaces around the dot before the event.
    fn route_end(&mut self) -> Result<RouteEnd<'a>> {
        const WHAT: &str = "a node's name, a dot and an event";
        self.lexer.peek();
        let (offset, word) = (self.lexer.offset, self.lexer.word(WHAT)?);
        let (label, mut event) = match word.iter().rposition(|&byte| byte == b'.') {
            _ if self.lexer.take(b'.') => (word, &word[..0]),
            Some(dot) => (&word[..dot], &word[dot + 1..]),
            None => return Err(self.lexer.expected("a dot and an event")),
        };
        if event.is_empty() {
            event = self.lexer.word("an event")?;
        }
        Ok(RouteEnd { offset, label, event, named: self.scope.names.get(label).cloned() })
    }

    fn prototype(&mut self, external: bool) -> Result<()> {
        self.lexer.peek();
        let (start, name) = (self.lexer.offset, self.lexer.word("the prototype's name")?);
        self.check_depth(start)?;
        self.outer.push(mem::take(&mut self.scope));
        self.interface(name, external)?;
        if external {
            if let Value::Strings(urls) = self.value("EXTERNPROTO", FieldType::Strings)? {
                self.scope.prototype.urls = Some(urls);
            }
        } else {
            self.lexer.expect(b'{')?;
            self.body()?;
            self.lexer.expect(b'}')?;
        }
        let (prototype, index) = (self.close_scope(), self.tree.prototypes.len());
        self.tree.prototypes.push(Arc::new(Prototype { at: self.at(start), ..prototype }));
        self.scope.types.insert(name, index);
        self.scope.prototype.declares.push(index);
        Ok(())
    }

    fn interface(&mut self, name: &[u8], external: bool) -> Result<()> {
        let mut interface =
            Interface { name: escaped(&name[..name.len().min(MAX_NAME)]).into(), ..Interface::default() };
        self.lexer.expect(b'[')?;
        while !self.lexer.take(b']') {
            let access = match self.lexer.peek_word() {
                b"field" => Access::Field,
                b"exposedField" => Access::Exposed,
                b"eventIn" => Access::In,
                b"eventOut" => Access::Out,
                _ => return Err(self.lexer.expected("field, exposedField, eventIn, eventOut or `]`")),
            };
            self.lexer.word("")?;
            let Some(holds) = FieldType::named(&escaped(self.lexer.peek_word())) else {
                return Err(self.lexer.expected("a field's type, such as SFFloat"));
            };
            self.lexer.word("")?;
            if self.lexer.peek_word().len() > MAX_NAME {
                return Err(self.lexer.expected(&format!("a field's name of at most {MAX_NAME} bytes")));
            }
            let name = interface.add(&escaped(self.lexer.word("a field's name")?), holds, access);
            if !external && matches!(access, Access::Field | Access::Exposed) {
                let default = self.value(&name, holds)?;
                self.scope.prototype.defaults.insert(name, default);
            }
        }
        self.scope.prototype.interface = Arc::new(interface);
        Ok(())
    }

    /// What follows IS. Events pass between an instance and its body by routes.
    pub(super) fn link(&mut self, id: NodeId, inner: &Field) -> Result<()> {
        self.lexer.peek();
        let (start, name) = (self.lexer.offset, escaped(self.lexer.word("a field's name")?));
        let Some(outer) = self.scope.prototype.interface.event(&name).cloned() else {
            self.warn(start, &format!("IS names `{name}`, which no PROTO around it declares"));
            return Ok(());
        };
        if matches!(outer.access, Access::Field | Access::Exposed) {
            self.store(id, &inner.name, Value::Is(outer.name.clone()));
        }
        let (inside, outside) = ((id, inner.name.clone()), (INSTANCE, outer.name));
        let routes = &mut self.scope.prototype.routes;
        if outer.holds != FieldType::Nodes && outer.holds == inner.holds {
            if matches!(outer.access, Access::In | Access::Exposed) {
                routes.push(Route { from: outside.clone(), to: inside.clone() });
            }
            if matches!(outer.access, Access::Out | Access::Exposed) {
                routes.push(Route { from: inside, to: outside });
            }
        }
        Ok(())
    }

    fn port(&mut self, end: &RouteEnd) -> Option<(NodeId, Field)> {
        let Some((id, interface)) = end.named.as_ref().or(self.scope.names.get(end.label)).cloned() else {
            self.warn(end.offset, &format!("a ROUTE names `{}`, which no DEF does", escaped(end.label)));
            return None;
        };
        let (interface, event) = (interface?, escaped(end.event));
        let field = interface.event(&event);
        if field.is_none() {
            self.warn(end.offset, &format!("{} has no event `{event}`, so its ROUTE is ignored", interface.name));
        }
        Some((id, field?.clone()))
    }

    pub(super) fn close_scope(&mut self) -> Prototype {
        for [from, to] in mem::take(&mut self.scope.routes) {
            let (Some((sender, sent)), Some((taker, taken))) = (self.port(&from), self.port(&to)) else { continue };
            if !sent.holds.feeds(taken.holds) {
                let message = format!("`{}` and `{}` differ in type, so their ROUTE is ignored", sent.name, taken.name);
                self.warn(from.offset, &message);
            } else if sent.holds != FieldType::Nodes {
                self.scope.prototype.routes.push(Route { from: (sender, sent.name), to: (taker, taken.name) });
            }
        }
        let Scope { members, mut prototype, .. } = mem::replace(&mut self.scope, self.outer.pop().unwrap_or_default());
        // The first node stands for the instance and takes its name, unless a copy would cost a mesh.
        let first = prototype.roots.first().copied().filter(|&id| !self.tree.nodes[id].kind.is_geometry());
        let mut varying: FxHashSet<NodeId> = first.into_iter().collect();
        varying.extend(prototype.routes.iter().flat_map(|route| [route.from.0, route.to.0]));
        for id in members {
            let node = &self.tree.nodes[id];
            if varying.contains(&id)
                || matches!(node.kind, NodeKind::Instance(_) | NodeKind::Inline)
                || node.fields.iter().any(|field| matches!(field.1, Value::Is(_)))
                || node.held().flatten().any(|held| varying.contains(held))
            {
                varying.insert(id);
                prototype.varying.push(id);
            }
        }
        prototype
    }
}
