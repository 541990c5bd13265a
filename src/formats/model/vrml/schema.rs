//! The node types that are understood, with their fields and events.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

/// The name of a field, an event or a node type.
pub type Name = Arc<str>;

/// A built-in node type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum NodeKind {
    Anchor,
    Appearance,
    Background,
    Billboard,
    Box,
    Collision,
    Color,
    ColorInterpolator,
    Cone,
    Coordinate,
    CoordinateInterpolator,
    Cylinder,
    DirectionalLight,
    ElevationGrid,
    Extrusion,
    Fog,
    FontStyle,
    Group,
    ImageTexture,
    IndexedFaceSet,
    IndexedLineSet,
    Inline,
    Lod,
    Material,
    NavigationInfo,
    Normal,
    NormalInterpolator,
    OrientationInterpolator,
    PixelTexture,
    PointLight,
    PointSet,
    PositionInterpolator,
    ProximitySensor,
    ScalarInterpolator,
    Shape,
    Sphere,
    SpotLight,
    Switch,
    Text,
    TextureCoordinate,
    TextureTransform,
    TimeSensor,
    TouchSensor,
    Transform,
    Viewpoint,
    VisibilitySensor,
    WorldInfo,
    /// Of the prototype with this index.
    Instance(usize),
    #[default]
    Unsupported,
}

impl NodeKind {
    pub(crate) fn is_geometry(self) -> bool {
        use NodeKind::*;
        matches!(
            self,
            Box | Cone
                | Cylinder
                | ElevationGrid
                | Extrusion
                | IndexedFaceSet
                | IndexedLineSet
                | PointSet
                | Sphere
                | Text
        )
    }
}

/// The kind of value that a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FieldType {
    Bool,
    /// Exactly this many numbers.
    Tuple(usize),
    /// Any number of tuples of this width.
    Tuples(usize),
    Integers,
    Strings,
    Nodes,
}

impl FieldType {
    pub(crate) fn named(name: &str) -> Option<Self> {
        let (count, element) = name.split_at_checked(2)?;
        let width = match (count, element) {
            ("SF", "Bool") => return Some(Self::Bool),
            ("SF", "Image") | ("MF", "Int32") => return Some(Self::Integers),
            ("SF" | "MF", "String") => return Some(Self::Strings),
            ("SF" | "MF", "Node") => return Some(Self::Nodes),
            ("SF" | "MF", "Float" | "Time" | "Int32") => 1,
            ("SF" | "MF", "Vec2f") => 2,
            ("SF" | "MF", "Vec3f" | "Color") => 3,
            ("SF" | "MF", "Rotation") => 4,
            _ => return None,
        };
        Some(if count == "SF" { Self::Tuple(width) } else { Self::Tuples(width) })
    }

    /// Looser than the standard: with no scripts to convert them, a truth or a fraction may choose a Switch's child.
    pub(crate) fn feeds(self, other: Self) -> bool {
        self == other || (self, other) == (Self::Bool, Self::Tuple(1))
    }
}

/// Whether a field can be given in a file, receive events or send them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Field,
    In,
    Out,
    Exposed,
}

/// The declaration of a field or an event.
#[derive(Clone, Debug)]
pub struct Field {
    pub(crate) name: Name,
    pub(crate) holds: FieldType,
    pub(crate) access: Access,
}

/// The fields and events of a node type.
#[derive(Debug, Default)]
pub(crate) struct Interface {
    pub(crate) name: String,
    pub(crate) fields: FxHashMap<Name, Field>,
}

impl Interface {
    pub(crate) fn add(&mut self, name: &str, holds: FieldType, access: Access) -> Name {
        let name = Name::from(name);
        self.fields.insert(name.clone(), Field { name: name.clone(), holds, access });
        name
    }

    /// `set_x` and `x_changed` are the events of `x`, and people write one for the other.
    pub(crate) fn event(&self, name: &str) -> Option<&Field> {
        let field = |name: &str| self.fields.get(name);
        field(name)
            .or_else(|| field(name.strip_prefix("set_")?))
            .or_else(|| field(name.strip_suffix("_changed")?))
            .or_else(|| field(&format!("set_{name}")))
            .or_else(|| field(&format!("{name}_changed")))
    }
}

const GROUP: &str = "MFNode children addChildren removeChildren SFVec3f bboxCenter bboxSize";
const BINDABLE: &str = "SFBool set_bind isBound SFTime bindTime";
const LIGHT: &str = "SFBool on SFFloat ambientIntensity intensity SFColor color";
const LAMP: &str = "SFVec3f attenuation location SFFloat radius";
const KEYS: &str = "SFFloat set_fraction MFFloat key";
const SURFACE: &str =
    "SFNode color normal texCoord SFBool ccw colorPerVertex normalPerVertex solid SFFloat creaseAngle";
const INDEXED: &str = "SFNode coord MFInt32 colorIndex coordIndex";
const REGION: &str = "SFVec3f center size SFBool enabled isActive SFTime enterTime exitTime";

/// A type holds for the names that follow it. Defaults stand where the fields are read.
const TYPES: &[(NodeKind, &[&str])] = &[
    (NodeKind::Anchor, &[GROUP, "MFString description parameter url"]),
    (NodeKind::Appearance, &["SFNode material texture textureTransform"]),
    (
        NodeKind::Background,
        &[
            BINDABLE,
            "MFFloat groundAngle skyAngle MFColor groundColor skyColor",
            "MFString backUrl bottomUrl frontUrl leftUrl rightUrl topUrl",
        ],
    ),
    (NodeKind::Billboard, &[GROUP, "SFVec3f axisOfRotation"]),
    (NodeKind::Box, &["SFVec3f size"]),
    (NodeKind::Collision, &[GROUP, "SFBool collide SFNode proxy SFTime collideTime"]),
    (NodeKind::Color, &["MFColor color"]),
    (NodeKind::ColorInterpolator, &[KEYS, "MFColor keyValue SFColor value_changed"]),
    (NodeKind::Cone, &["SFFloat bottomRadius height SFBool side bottom"]),
    (NodeKind::Coordinate, &["MFVec3f point"]),
    (NodeKind::CoordinateInterpolator, &[KEYS, "MFVec3f keyValue value_changed"]),
    (NodeKind::Cylinder, &["SFFloat height radius SFBool bottom side top"]),
    (NodeKind::DirectionalLight, &[LIGHT, "SFVec3f direction"]),
    (NodeKind::ElevationGrid, &[SURFACE, "MFFloat height SFInt32 xDimension zDimension SFFloat xSpacing zSpacing"]),
    (
        NodeKind::Extrusion,
        &[
            "SFBool beginCap ccw convex endCap solid SFFloat creaseAngle",
            "MFVec2f crossSection scale MFRotation orientation MFVec3f spine",
        ],
    ),
    (NodeKind::Fog, &[BINDABLE, "SFColor color SFString fogType SFFloat visibilityRange"]),
    (
        NodeKind::FontStyle,
        &["MFString family justify language style SFBool horizontal leftToRight topToBottom SFFloat size spacing"],
    ),
    (NodeKind::Group, &[GROUP]),
    (NodeKind::ImageTexture, &["MFString url SFBool repeatS repeatT"]),
    (NodeKind::IndexedFaceSet, &[SURFACE, INDEXED, "SFBool convex MFInt32 normalIndex texCoordIndex"]),
    (NodeKind::IndexedLineSet, &[INDEXED, "SFNode color SFBool colorPerVertex"]),
    (NodeKind::Inline, &["MFString url SFVec3f bboxCenter bboxSize"]),
    (NodeKind::Lod, &["MFNode level children SFVec3f center MFFloat range"]),
    (
        NodeKind::Material,
        &["SFFloat ambientIntensity shininess transparency SFColor diffuseColor emissiveColor specularColor"],
    ),
    (
        NodeKind::NavigationInfo,
        &[BINDABLE, "MFFloat avatarSize SFBool headlight SFFloat speed visibilityLimit MFString type"],
    ),
    (NodeKind::Normal, &["MFVec3f vector"]),
    (NodeKind::NormalInterpolator, &[KEYS, "MFVec3f keyValue value_changed"]),
    (NodeKind::OrientationInterpolator, &[KEYS, "MFRotation keyValue SFRotation value_changed"]),
    (NodeKind::PixelTexture, &["SFImage image SFBool repeatS repeatT"]),
    (NodeKind::PointLight, &[LIGHT, LAMP]),
    (NodeKind::PointSet, &["SFNode color coord"]),
    (NodeKind::PositionInterpolator, &[KEYS, "MFVec3f keyValue SFVec3f value_changed"]),
    (NodeKind::ProximitySensor, &[REGION, "SFVec3f position_changed SFRotation orientation_changed"]),
    (NodeKind::ScalarInterpolator, &[KEYS, "MFFloat keyValue SFFloat value_changed"]),
    (NodeKind::Shape, &["SFNode appearance geometry"]),
    (NodeKind::Sphere, &["SFFloat radius"]),
    (NodeKind::SpotLight, &[LIGHT, LAMP, "SFVec3f direction SFFloat beamWidth cutOffAngle"]),
    (NodeKind::Switch, &["MFNode choice children SFInt32 whichChoice"]),
    (NodeKind::Text, &["MFString string SFNode fontStyle MFFloat length SFFloat maxExtent"]),
    (NodeKind::TextureCoordinate, &["MFVec2f point"]),
    (NodeKind::TextureTransform, &["SFVec2f center scale translation SFFloat rotation"]),
    (
        NodeKind::TimeSensor,
        &[
            "SFTime cycleInterval startTime stopTime cycleTime time",
            "SFBool enabled loop isActive SFFloat fraction_changed",
        ],
    ),
    (
        NodeKind::TouchSensor,
        &[
            "SFBool enabled isActive isOver SFTime touchTime",
            "SFVec3f hitNormal_changed hitPoint_changed SFVec2f hitTexCoord_changed",
        ],
    ),
    (NodeKind::Transform, &[GROUP, "SFVec3f center scale translation SFRotation rotation scaleOrientation"]),
    (
        NodeKind::Viewpoint,
        &[BINDABLE, "SFFloat fieldOfView SFBool jump SFRotation orientation SFVec3f position SFString description"],
    ),
    (NodeKind::VisibilitySensor, &[REGION]),
    (NodeKind::WorldInfo, &["MFString info title"]),
];

static STANDARD: LazyLock<FxHashMap<String, (NodeKind, Arc<Interface>)>> = LazyLock::new(|| {
    let declare = |&(kind, lines): &(NodeKind, &[&str])| {
        let name = if kind == NodeKind::Lod { "LOD".to_owned() } else { format!("{kind:?}") };
        let (mut interface, mut holds) = (Interface { name: name.clone(), ..Interface::default() }, FieldType::Bool);
        for word in lines.iter().flat_map(|line| line.split(' ')) {
            match FieldType::named(word) {
                Some(named) => holds = named,
                None => drop(interface.add(word, holds, Access::Exposed)),
            }
        }
        (name, (kind, Arc::new(interface)))
    };
    TYPES.iter().map(declare).collect()
});

pub(crate) fn standard(name: &str) -> Option<(NodeKind, &'static Arc<Interface>)> {
    STANDARD.get(name).map(|(kind, interface)| (*kind, interface))
}
