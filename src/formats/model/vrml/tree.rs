//! Nodes as a file states them.

use std::{collections::BTreeSet, sync::Arc};

use glam::{DMat3, DQuat, DVec2, DVec3, Vec3};
use rustc_hash::FxHashMap;

use super::{
    schema::{Interface, Name, NodeKind},
    sources::SourceLocation,
};

/// An index into [`SyntaxTree::nodes`].
pub type NodeId = usize;

/// In a prototype's routes, the instance itself.
pub(crate) const INSTANCE: NodeId = NodeId::MAX;

/// The value of a field or an event.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Bool(bool),
    Numbers(Arc<Vec<f64>>),
    Integers(Arc<Vec<i32>>),
    Strings(Arc<[String]>),
    Nodes(Vec<NodeId>),
    /// Whatever this field of the prototype's instance holds.
    Is(Name),
}

impl Value {
    pub(crate) fn number(number: f64) -> Self {
        Self::tuple([number])
    }

    pub(crate) fn tuple(numbers: impl Into<Vec<f64>>) -> Self {
        Self::Numbers(Arc::new(numbers.into()))
    }

    pub(crate) fn numbers(&self) -> Option<&[f64]> {
        match self {
            Self::Numbers(numbers) => Some(numbers),
            Self::Bool(flag) => Some(if *flag { &[1.0] } else { &[0.0] }),
            _ => None,
        }
    }
}

/// A VRML node. Holds only the fields that were given.
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub kind: NodeKind,
    pub name: Option<Name>,
    pub fields: Vec<(Name, Value)>,
    pub at: SourceLocation,
}

/// Stands for an absent node, whose every field has its default.
pub(crate) static ABSENT: Node =
    Node { kind: NodeKind::Unsupported, name: None, fields: Vec::new(), at: SourceLocation::START };

/// A connection from one node's event to another's.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Route {
    pub(crate) from: (NodeId, Name),
    pub(crate) to: (NodeId, Name),
}

/// A PROTO, an EXTERNPROTO, or a whole file.
#[derive(Debug, Default)]
pub(crate) struct Prototype {
    pub(crate) interface: Arc<Interface>,
    pub(crate) defaults: FxHashMap<Name, Value>,
    /// Where an EXTERNPROTO is defined.
    pub(crate) urls: Option<Arc<[String]>>,
    pub(crate) roots: Vec<NodeId>,
    /// The nodes that each instance needs its own copy of, children first. Instances share the rest.
    pub(crate) varying: Vec<NodeId>,
    pub(crate) routes: Vec<Route>,
    /// The prototypes that it declares.
    pub(crate) declares: Vec<usize>,
    pub(crate) unsupported: BTreeSet<String>,
    pub(crate) at: SourceLocation,
}

/// Every file's nodes. No node holds itself, however indirectly.
#[derive(Default)]
pub(crate) struct SyntaxTree {
    pub(crate) nodes: Vec<Node>,
    pub(crate) prototypes: Vec<Arc<Prototype>>,
}

impl Node {
    pub(crate) fn get(&self, name: &str) -> Option<&Value> {
        self.fields.iter().find(|field| *field.0 == *name).map(|field| &field.1)
    }

    /// Tells whether that changed it.
    pub(crate) fn set(&mut self, name: &Name, value: Value) -> bool {
        match self.fields.iter_mut().find(|field| field.0 == *name) {
            Some(field) if field.1 == value => return false,
            Some(field) => field.1 = value,
            None => self.fields.push((name.clone(), value)),
        }
        true
    }

    pub(crate) fn flag(&self, name: &str, default: bool) -> bool {
        if let Some(Value::Bool(flag)) = self.get(name) { *flag } else { default }
    }

    pub(crate) fn numbers(&self, name: &str) -> Option<&[f64]> {
        self.get(name)?.numbers()
    }

    pub(crate) fn tuples<const N: usize>(&self, name: &str) -> &[[f64; N]] {
        self.numbers(name).unwrap_or_default().as_chunks().0
    }

    pub(crate) fn number(&self, name: &str, default: f64) -> f64 {
        self.tuples(name).first().map_or(default, |&[number]| number)
    }

    /// Held between 0 and 1.
    pub(crate) fn share(&self, name: &str, default: f64) -> f32 {
        self.number(name, default).clamp(0.0, 1.0) as f32
    }

    pub(crate) fn vec2(&self, name: &str, default: DVec2) -> DVec2 {
        self.tuples(name).first().map_or(default, |&pair| pair.into())
    }

    pub(crate) fn vec3(&self, name: &str, default: DVec3) -> DVec3 {
        self.tuples(name).first().map_or(default, |&triple| triple.into())
    }

    pub(crate) fn colour(&self, name: &str, grey: f64) -> Vec3 {
        colour(self.vec3(name, DVec3::splat(grey)).into())
    }

    pub(crate) fn rotation(&self, name: &str) -> DQuat {
        self.tuples(name).first().map_or(DQuat::IDENTITY, |&turn| rotation(turn))
    }

    pub(crate) fn integers(&self, name: &str) -> &[i32] {
        if let Some(Value::Integers(integers)) = self.get(name) { integers } else { &[] }
    }

    pub(crate) fn strings(&self, name: &str) -> &[String] {
        if let Some(Value::Strings(strings)) = self.get(name) { strings } else { &[] }
    }

    /// Whether the string at `index` is this keyword.
    pub(crate) fn says(&self, name: &str, index: usize, keyword: &str) -> bool {
        self.strings(name).get(index).is_some_and(|string| string.eq_ignore_ascii_case(keyword))
    }

    pub(crate) fn ids(&self, name: &str) -> &[NodeId] {
        if let Some(Value::Nodes(ids)) = self.get(name) { ids } else { &[] }
    }

    pub(crate) fn id(&self, name: &str) -> Option<NodeId> {
        self.ids(name).last().copied()
    }

    /// The node in a field, or [`ABSENT`].
    pub(crate) fn child<'a>(&self, name: &str, nodes: &'a [Node]) -> &'a Node {
        self.id(name).map_or(&ABSENT, |id| &nodes[id])
    }

    /// Each of its fields that holds nodes.
    pub(crate) fn held(&self) -> impl Iterator<Item = &[NodeId]> {
        self.fields.iter().filter_map(|field| if let Value::Nodes(ids) = &field.1 { Some(&ids[..]) } else { None })
    }

    /// A grouping node's children, under whichever name it has for them.
    pub(crate) fn members(&self) -> impl Iterator<Item = NodeId> {
        ["children", "choice", "level"].into_iter().flat_map(|name| self.ids(name)).copied()
    }
}

pub(crate) fn colour(channels: [f64; 3]) -> Vec3 {
    DVec3::from(channels).as_vec3().clamp(Vec3::ZERO, Vec3::ONE)
}

/// Exporters write axes that are not of unit length, and `0 0 0 0` for no turn.
pub(crate) fn rotation([x, y, z, angle]: [f64; 4]) -> DQuat {
    DVec3::new(x, y, z).try_normalize().map_or(DQuat::IDENTITY, |axis| DQuat::from_axis_angle(axis, angle))
}

pub(crate) fn axis_and_angle(turn: DQuat) -> [f64; 4] {
    let (axis, angle) = turn.to_axis_angle();
    axis.extend(angle).into()
}

/// Whatever its scale or shear.
pub(crate) fn turn_of(frame: DMat3) -> DQuat {
    let up = frame.y_axis.normalize_or(DVec3::Y);
    let right = up.cross(frame.z_axis).normalize_or(up.any_orthonormal_vector());
    DQuat::from_rotation_axes(right, up, right.cross(up)).normalize()
}
