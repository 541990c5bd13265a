//! Makes the scene graph, with nodes of its own for each use of a VRML node.

mod appearance;
mod extent;
mod shape;
mod spatial;
mod surroundings;
mod textures;

use anyhow::Result;
pub(crate) use appearance::MaterialKey;
use glam::{DAffine3, DMat3};
use rustc_hash::{FxHashMap, FxHashSet};
pub(crate) use spatial::light;
pub(crate) use spatial::{place, role};
pub(crate) use surroundings::{Bindable, environment, field_of_view};
pub(crate) use surroundings::{STACKS, VIEWPOINTS};

use super::{
    expand::Expanded,
    limits::MAX_NAME,
    play::{ModelUpdate, World},
    schema::NodeKind,
    shapes::{Mesher, fallback_fonts},
    sources::Sources,
    tree::{Node, NodeId},
};
use crate::formats::model::{self, Model, NodeRole, Viewpoint};

struct Builder<'a, 'f> {
    nodes: &'a [Node],
    sources: &'a mut Sources<'f>,
    model: Model,
    /// Each of the model's nodes' exact place in its parent.
    places: Vec<DAffine3>,
    world: World,
    mesher: Mesher<'a>,
    shapes: shape::ShapeCache,
    textures: textures::TextureCache,
    anchors: Vec<(usize, NodeId)>,
    /// The viewpoint, fog and so on that have been met.
    met: FxHashSet<NodeId>,
}

/// What a node is inside.
#[derive(Clone, Copy)]
struct ParentContext {
    parent: Option<usize>,
    /// The turn and scale of the transforms above it.
    frame: DMat3,
    /// In an Inline, or in what a Switch does not choose.
    aside: bool,
}

pub(crate) fn build(Expanded { nodes, roots, routes }: Expanded, sources: &mut Sources) -> Result<Model> {
    extent::check(&nodes, &roots, sources)?;
    let fonts = fallback_fonts(&nodes, sources.files);
    let mut builder = Builder {
        nodes: &nodes,
        mesher: Mesher::new(&nodes, sources.size, &fonts),
        sources,
        model: Model::default(),
        places: Vec::new(),
        world: World::new(&nodes, routes, fonts.clone()),
        shapes: shape::ShapeCache::default(),
        textures: textures::TextureCache::default(),
        anchors: Vec::new(),
        met: FxHashSet::default(),
    };
    for &root in &roots {
        builder.add(root, ParentContext { parent: None, frame: DMat3::IDENTITY, aside: false })?;
    }
    builder.list_viewpoints();
    builder.aim_anchors();
    let Builder { mut model, places, world, .. } = builder;
    model.environment =
        environment(&nodes, std::array::from_fn(|stack| Some(&world.bindables[stack][world.first(stack)?])));
    let origins = model.place_precisely(&places);
    for (node, origin) in model.nodes.iter_mut().zip(&origins) {
        if let NodeRole::Levels { centre, .. } = &mut node.role {
            *centre = (centre.as_dvec3() - *origin).as_vec3();
        }
    }
    model.world = world.finish(nodes, origins);
    Ok(model)
}

impl Builder<'_, '_> {
    fn push(&mut self, parent: Option<usize>, name: Option<&str>, place: DAffine3) -> usize {
        self.model.nodes.push(model::Node { name: name.map(str::to_owned), parent, ..model::Node::default() });
        self.places.push(place);
        self.places.len() - 1
    }

    fn add(&mut self, id: NodeId, within: ParentContext) -> Result<()> {
        let node = &self.nodes[id];
        match node.kind {
            NodeKind::Anchor
            | NodeKind::Billboard
            | NodeKind::Collision
            | NodeKind::Group
            | NodeKind::Inline
            | NodeKind::Lod
            | NodeKind::Switch
            | NodeKind::Transform => return self.group(id, within),
            NodeKind::Shape => return self.shape(id, within.parent),
            NodeKind::DirectionalLight | NodeKind::PointLight | NodeKind::SpotLight => {
                let seat = self.seat(id, within);
                self.world.watch(&[id], ModelUpdate::Light(self.model.lights.len()));
                self.model.lights.push(light(node, seat, within.parent));
            }
            NodeKind::Background | NodeKind::Fog | NodeKind::NavigationInfo | NodeKind::Viewpoint => {
                self.bindable(id, within)
            }
            NodeKind::ProximitySensor | NodeKind::TouchSensor | NodeKind::VisibilitySensor => {
                self.world.add_sensor(id, node.kind, within.parent);
            }
            kind if kind.is_geometry() => self.sources.warn(node.at, "geometry outside a Shape is left out"),
            _ => {}
        }
        Ok(())
    }

    /// A node of the model that stands where this one says.
    fn seat(&mut self, id: NodeId, within: ParentContext) -> usize {
        let node = &self.nodes[id];
        let index = self.push(within.parent, node.name.as_deref(), place(node));
        self.world.watch(&[id], ModelUpdate::Node(index));
        index
    }

    fn group(&mut self, id: NodeId, within: ParentContext) -> Result<()> {
        let (node, index) = (&self.nodes[id], self.seat(id, within));
        let (frame, aside) = (within.frame * self.places[index].matrix3, within.aside || node.kind == NodeKind::Inline);
        let (mut inside, role) = (ParentContext { parent: Some(index), frame, aside }, role(node).unwrap_or_default());
        let choice = if let NodeRole::Switch(choice) = role { Some(choice) } else { None };
        self.model.nodes[index].role = role;
        self.model.nodes[index].passable = !node.flag("collide", true);
        if node.kind == NodeKind::Anchor {
            self.anchors.push((index, id));
        }
        if let Some(proxy) = node.id("proxy") {
            let hidden = self.push(Some(index), Some("proxy"), DAffine3::IDENTITY);
            self.model.nodes[hidden].hidden = true;
            self.add(proxy, ParentContext { parent: Some(hidden), ..inside })?;
            let shown = self.push(Some(index), None, DAffine3::IDENTITY);
            self.model.nodes[shown].passable = true;
            inside.parent = Some(shown);
        }
        for (rank, child) in node.members().enumerate() {
            let (count, is_passed_over) = (self.places.len(), choice.is_some_and(|choice| choice != Some(rank)));
            self.add(child, ParentContext { aside: aside || is_passed_over, ..inside })?;
            // A choice is counted, whatever it is.
            if matches!(node.kind, NodeKind::Switch | NodeKind::Lod) && self.places.len() == count {
                self.push(inside.parent, self.nodes[child].name.as_deref(), DAffine3::IDENTITY);
            }
        }
        Ok(())
    }

    fn bindable(&mut self, id: NodeId, within: ParentContext) {
        let node = &self.nodes[id];
        let Some(stack) = STACKS.iter().position(|&kind| kind == node.kind).filter(|_| self.met.insert(id)) else {
            return;
        };
        let mut bindable = Bindable::new(id, within.frame, within.aside);
        let is_first = !within.aside && self.world.first(stack).is_none();
        if node.kind == NodeKind::Viewpoint {
            bindable.seat = self.seat(id, within);
        } else if node.kind == NodeKind::Background && (is_first || self.world.is_driven(id)) {
            bindable.faces = ["frontUrl", "rightUrl", "backUrl", "leftUrl", "topUrl", "bottomUrl"]
                .map(|field| Some(self.picture(node.at, node.strings(field), [true; 2])?.texture));
        }
        self.world.add_bindable(stack, bindable);
    }

    /// Those that are aside come last, since a visit starts at the first.
    fn list_viewpoints(&mut self) {
        self.world.bindables[VIEWPOINTS].sort_by_key(|bindable| bindable.aside);
        for index in 0..self.world.bindables[VIEWPOINTS].len() {
            let Bindable { id, seat, .. } = self.world.bindables[VIEWPOINTS][index];
            let node = &self.nodes[id];
            let described =
                node.strings("description").first().map(|text| text.chars().take(MAX_NAME).collect::<String>());
            let name = (described.filter(|text| !text.trim().is_empty()))
                .or(node.name.as_deref().map(str::to_owned))
                .unwrap_or_else(|| format!("Viewpoint {}", index + 1));
            self.model.viewpoints.push(Viewpoint { name, node: seat, field_of_view: field_of_view(node) });
            self.world.watch(&[id], ModelUpdate::Lens(index));
        }
    }

    fn aim_anchors(&mut self) {
        let viewpoints = self.world.bindables[VIEWPOINTS].iter().enumerate().rev();
        let named: FxHashMap<&str, usize> =
            viewpoints.filter_map(|(index, view)| Some((self.nodes[view.id].name.as_deref()?, index))).collect();
        let mut aims: FxHashMap<*const String, Option<usize>> = FxHashMap::default();
        for &(index, id) in &self.anchors {
            let (at, urls) = (self.nodes[id].at, self.nodes[id].strings("url"));
            let aim = aims.entry(urls.as_ptr()).or_insert_with(|| {
                let aim = urls.iter().find_map(|url| {
                    let (file, name) = url.trim().rsplit_once('#')?;
                    named.get(name).copied().filter(|_| file.is_empty() || self.sources.is_own_name(file))
                });
                if aim.is_none() && urls.iter().any(|url| !url.is_empty()) {
                    self.sources.warn(at, "Anchors that lead to no viewpoint of this world do nothing");
                }
                aim
            });
            self.model.nodes[index].role = aim.map_or(NodeRole::Group, NodeRole::Anchor);
        }
    }
}
