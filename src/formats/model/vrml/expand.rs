//! Replaces instances of prototypes by their bodies, and fills Inlines.

use std::{collections::BTreeSet, mem, sync::Arc};

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    limits::{MAX_COPIED, MAX_INCLUSION_DEPTH},
    schema::{Name, NodeKind},
    sources::{ResolvedUrl, Source, SourceLocation, Sources},
    syntax,
    tree::{INSTANCE, Node, NodeId, Route, SyntaxTree, Value},
};

/// A world's nodes and routes, with no prototypes or Inlines left.
#[derive(Default)]
pub(crate) struct Expanded {
    pub(crate) nodes: Vec<Node>,
    pub(crate) roots: Vec<NodeId>,
    pub(crate) routes: Vec<Route>,
}

struct Expander<'a, 'f> {
    sources: &'a mut Sources<'f>,
    tree: SyntaxTree,
    routes: Vec<Route>,
    /// Each file that was tried, and its prototype if it could be read.
    files: FxHashMap<String, Option<usize>>,
    /// What a list of URLs, known by its address, led to.
    followed: FxHashMap<(*const String, bool), Option<usize>>,
    /// The prototypes and files that are being expanded.
    open: Vec<usize>,
    used: FxHashSet<usize>,
    copied: usize,
    unsupported: BTreeSet<String>,
}

pub(crate) fn expand(source: &Source, sources: &mut Sources) -> Result<Expanded> {
    let mut tree = SyntaxTree::default();
    let file = syntax::parse(source, &mut tree, sources)?;
    let mut expander = Expander {
        sources,
        tree,
        routes: Vec::new(),
        files: FxHashMap::from_iter([(source.name.clone(), Some(file))]),
        followed: FxHashMap::default(),
        open: Vec::new(),
        used: FxHashSet::default(),
        copied: 0,
        unsupported: BTreeSet::new(),
    };
    let roots = expander.instantiate(file, Vec::new(), INSTANCE, SourceLocation::START)?;
    let Expander { tree, routes, unsupported, .. } = expander;
    sources.list_unsupported(&unsupported);
    Ok(Expanded { nodes: tree.nodes, roots, routes })
}

impl Expander<'_, '_> {
    /// The roots of a new instance. Its interface's events pass through the node `port`.
    fn instantiate(
        &mut self,
        index: usize,
        given: Vec<(Name, Value)>,
        port: NodeId,
        at: SourceLocation,
    ) -> Result<Vec<NodeId>> {
        let prototype = Arc::clone(&self.tree.prototypes[index]);
        if self.open.contains(&index) {
            let message = format!("a cycle: this leads back to {}, which holds it", self.sources.name(prototype.at));
            return Err(self.sources.error(at, &message));
        }
        if self.open.len() >= MAX_INCLUSION_DEPTH {
            let message = format!("Inlines and PROTOs are nested past the limit of {MAX_INCLUSION_DEPTH} levels");
            return Err(self.sources.error(at, &message));
        }
        // The first instance is no larger than its text.
        let again = !self.used.insert(index);
        if again {
            self.spend(1 + prototype.roots.len() + prototype.routes.len(), at)?;
        } else {
            self.unsupported.extend(prototype.unsupported.iter().cloned());
        }
        self.open.push(index);
        let given: FxHashMap<Name, Value> = given.into_iter().collect();
        // For each varying node, the copy that takes its events and the one that stands in its place.
        let mut copies: FxHashMap<NodeId, [NodeId; 2]> = FxHashMap::default();
        for &id in &prototype.varying {
            let relinked = |value: &Value| match value {
                Value::Nodes(ids) => Value::Nodes(shown(ids, &copies)),
                other => other.clone(),
            };
            let Node { kind, name, fields, at } = &self.tree.nodes[id];
            let mut cost = if again { 1 + fields.len() } else { 0 };
            let mut copy = Node { kind: *kind, name: name.clone(), fields: Vec::with_capacity(fields.len()), at: *at };
            for (name, stated) in fields {
                let value = match stated {
                    Value::Is(outer) => {
                        given.get(outer).cloned().or_else(|| prototype.defaults.get(outer).map(relinked))
                    }
                    other => Some(relinked(other)),
                };
                if let Some(Value::Nodes(ids)) = value.as_ref().filter(|_| again || matches!(stated, Value::Is(_))) {
                    cost += ids.len();
                }
                copy.fields.extend(value.map(|value| (name.clone(), value)));
                if cost > MAX_COPIED {
                    break;
                }
            }
            self.spend(cost, copy.at)?;
            copies.insert(id, self.add(copy)?);
        }
        self.open.pop();
        let end = |(id, name): &(NodeId, Name)| (copies.get(id).map_or(port, |copy| copy[0]), name.clone());
        self.routes.extend(prototype.routes.iter().map(|route| Route { from: end(&route.from), to: end(&route.to) }));
        Ok(shown(&prototype.roots, &copies))
    }

    fn spend(&mut self, cost: usize, at: SourceLocation) -> Result<()> {
        self.copied += cost;
        if self.copied > MAX_COPIED {
            let message = format!("PROTOs and Inlines multiply past the limit of {MAX_COPIED} nodes and fields");
            return Err(self.sources.error(at, &message));
        }
        Ok(())
    }

    fn add(&mut self, node: Node) -> Result<[NodeId; 2]> {
        let (id, at) = (self.tree.nodes.len(), node.at);
        self.tree.nodes.push(node);
        let node = &mut self.tree.nodes[id];
        match (node.kind, node.get("url").cloned()) {
            (NodeKind::Instance(index), _) => {
                let (given, name) = (mem::take(&mut node.fields), node.name.clone());
                if let Some(index) = self.definition(index)?
                    && let Some(&first) = self.instantiate(index, given, id, at)?.first()
                {
                    if name.is_some() && first > id {
                        self.tree.nodes[first].name = name;
                    }
                    return Ok([id, first]);
                }
            }
            (NodeKind::Inline, Some(Value::Strings(urls))) => {
                if let Some(file) = self.follow(&urls, at, false)? {
                    let roots = self.instantiate(file, Vec::new(), id, at)?;
                    self.tree.nodes[id].fields.push(("children".into(), Value::Nodes(roots)));
                }
            }
            _ => {}
        }
        Ok([id; 2])
    }

    /// The PROTO that a declaration is, or that it refers to.
    fn definition(&mut self, index: usize) -> Result<Option<usize>> {
        let declared = Arc::clone(&self.tree.prototypes[index]);
        let Some(urls) = &declared.urls else { return Ok(Some(index)) };
        let found = self.follow(urls, declared.at, true)?;
        if found.is_none() && self.used.insert(index) {
            self.unsupported.insert(declared.interface.name.clone());
        }
        Ok(found)
    }

    /// The first of `urls` that can be read: the file, or else a PROTO in it.
    fn follow(&mut self, urls: &[String], at: SourceLocation, to_prototype: bool) -> Result<Option<usize>> {
        if let Some(&found) = self.followed.get(&(urls.as_ptr(), to_prototype)) {
            return Ok(found);
        }
        let (links, mut found) = (self.sources.links(at, urls), None);
        for link in &links {
            let Some(file) = self.file(link, at)? else { continue };
            let mut declared = self.tree.prototypes[file].declares.iter().copied();
            found = match to_prototype {
                true => declared.find(|&index| {
                    let prototype = &self.tree.prototypes[index];
                    prototype.urls.is_none() && (link.fragment.is_empty() || link.fragment == prototype.interface.name)
                }),
                // A stale path is tried beside the model, where it may find the very file that states it.
                false => Some(file).filter(|file| link.exact || !self.open.contains(file)),
            };
            if found.is_some() {
                break;
            }
        }
        if found.is_none() && links.iter().all(|link| self.files.get(&link.name) != Some(&None)) {
            self.sources.missing(at, if to_prototype { "EXTERNPROTO" } else { "Inline" }, urls);
        }
        self.followed.insert((urls.as_ptr(), to_prototype), found);
        Ok(found)
    }

    /// A damaged file is a warning, so that the rest of the world shows.
    fn file(&mut self, link: &ResolvedUrl, at: SourceLocation) -> Result<Option<usize>> {
        if let Some(&file) = self.files.get(&link.name) {
            return Ok(file);
        }
        let source = self.sources.open(&link.name);
        let file = source.and_then(|source| syntax::parse(&source, &mut self.tree, self.sources));
        self.sources.check_size(at)?;
        let file = file.map_err(|error| self.sources.warn(at, &format!("left out {error:#}"))).ok();
        self.files.insert(link.name.clone(), file);
        Ok(file)
    }
}

fn shown(ids: &[NodeId], copies: &FxHashMap<NodeId, [NodeId; 2]>) -> Vec<NodeId> {
    ids.iter().map(|id| copies.get(id).map_or(*id, |copy| copy[1])).collect()
}
