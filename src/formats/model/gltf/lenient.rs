//! Reads JSON into the `gltf` crate's types, forgiving what exporters get wrong and what does not matter here.
//!
//! By itself the crate refuses a file for a fault in any member, or for `100.0` as an integer, which glTF allows.

use std::{cell::Cell, collections::BTreeMap};

use gltf::json::{material::NormalTexture, texture::Info};
use serde::{
    Deserializer,
    de::{
        DeserializeOwned, Error as _, IntoDeserializer, Visitor,
        value::{MapDeserializer, SeqDeserializer},
    },
};
use serde_json::{Error, value::RawValue};

/// Stands for an index that was left out, as it does in the crate's textures.
pub(crate) const NO_INDEX: usize = u32::MAX as usize;

/// The members that the crate's struct of this name cannot do without, and what stands in for each.
fn required(object: &str) -> &'static [(&'static str, &'static str)] {
    match object {
        "Accessor" => &[("count", "0"), ("componentType", "0"), ("type", r#""""#)],
        "Animation" => &[("channels", "[]"), ("samplers", "[]")],
        "Asset" => &[("version", r#""2.0""#)],
        "Camera" | "Light" => &[("type", r#""""#)],
        "Channel" => &[("sampler", "0"), ("target", "{}")],
        "Indices" | "Values" => &[("bufferView", "0"), ("componentType", "0")],
        "Info" => &[("index", "0")],
        "KhrLightsPunctual" => &[("light", "0"), ("lights", "[]")],
        "Mesh" => &[("primitives", "[]")],
        "Perspective" => &[("yfov", "0"), ("znear", "0")],
        "Primitive" => &[("attributes", "{}")],
        "Sampler" => &[("input", "0"), ("output", "0")],
        "Scene" => &[("nodes", "[]")],
        "Skin" => &[("joints", "[]")],
        "Sparse" => &[("count", "0"), ("indices", "{}"), ("values", "{}")],
        "Target" => &[("node", "4294967295"), ("path", r#""""#)],
        "View" => &[("buffer", "0"), ("byteLength", "0")],
        _ => &[],
    }
}

/// What the crate is given of a member; None for one that is not used, so that a fault in it does no harm.
fn kept<'a>(object: &str, member: &str, text: &'a str) -> Option<&'a str> {
    let is_used = match (member, text) {
        // Signed indices are read as unsigned ones.
        ("componentType", "5120") if object == "Indices" => return Some("5121"),
        ("componentType", "5122") if object == "Indices" => return Some("5123"),
        ("componentType", "5124") => return Some("5125"),
        ("KHR_materials_unlit", _) if text != "null" => return Some("{}"),
        ("name", _) => ["Animation", "Camera", "Material", "Mesh", "Node", "Scene"].contains(&object),
        ("extensions", _) => ["Info", "Material", "Node", "Primitive", "Root", "Texture", "View"].contains(&object),
        ("matrix" | "translation" | "rotation" | "scale", _) => object != "Node",
        ("byteLength" | "target" | "type", _) => {
            ![("Buffer", "byteLength"), ("View", "target"), ("Camera", "type")].contains(&(object, member))
        }
        ("version" | "generator" | "extensionsUsed" | "min" | "max" | "skeleton" | "TANGENT", _) => false,
        ("mimeType" | "magFilter" | "minFilter" | "orthographic" | "aspectRatio" | "znear" | "zfar", _) => false,
        // A model is whole without these, so one that is at fault is passed over.
        ("normalTexture", _) => parse::<NormalTexture>(text).is_ok(),
        ("metallicRoughnessTexture", _) => parse::<Info>(text).is_ok(),
        _ => {
            !member.ends_with("Texture") || ["baseColorTexture", "diffuseTexture", "emissiveTexture"].contains(&member)
        }
    };
    (is_used && text != "null").then_some(text)
}

/// `text` must be sound JSON. An error comes with the address in it of the value at fault.
pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, (Error, *const u8)> {
    let latest = Cell::new(text);
    T::deserialize(LenientJson { text, latest: &latest }).map_err(|error| (error, latest.get().as_ptr()))
}

/// A JSON value that is still text.
#[derive(Clone, Copy)]
struct LenientJson<'a> {
    text: &'a str,
    /// The value that was begun last, which an error is about.
    latest: &'a Cell<&'a str>,
}

impl LenientJson<'_> {
    fn whole_number(self) -> Result<u64, Error> {
        let pointed = self.text.parse().ok().filter(|&number: &f64| number as u32 as f64 == number);
        pointed.map_or_else(|| serde_json::from_str(self.text), |number| Ok(number as u64))
    }
}

impl<'a> IntoDeserializer<'a, Error> for LenientJson<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self.latest.set(self.text);
        self
    }
}

impl<'a> Deserializer<'a> for LenientJson<'a> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        serde_json::Deserializer::from_str(self.text).deserialize_any(visitor)
    }

    /// The crate would take an index past 32 bits for a small one.
    fn deserialize_u64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        let number = self.whole_number()?;
        visitor.visit_u32(number.try_into().map_err(|_| Error::custom(format!("{number} is too large")))?)
    }

    fn deserialize_u32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_u64(visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, name: &'static str, visitor: V) -> Result<V::Value, Error> {
        match name {
            "USize64" | "Stride" => visitor.visit_newtype_struct(self.whole_number()?.into_deserializer()),
            // This is how a `RawValue` asks for its text.
            _ if name.starts_with('$') => {
                serde_json::Deserializer::from_str(self.text).deserialize_newtype_struct(name, visitor)
            }
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        let items: Vec<&RawValue> = serde_json::from_str(self.text)?;
        SeqDeserializer::new(items.into_iter().map(|item| Self { text: item.get(), ..self })).deserialize_any(visitor)
    }

    /// Number by number, so that one past 32 bits is infinite and not an error.
    fn deserialize_tuple<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_struct("", &[], visitor)
    }

    /// The last of repeated keys holds, and an empty list will do for an empty object.
    fn deserialize_struct<V: Visitor<'a>>(self, name: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        let given = serde_json::from_str::<BTreeMap<String, &RawValue>>(self.text)
            .or_else(|error| serde_json::from_str(self.text).map(|[]: [(); 0]| BTreeMap::new()).or(Err(error)))?;
        let mut members =
            Vec::from_iter(given.iter().filter_map(|(key, raw)| Some((&**key, kept(name, key, raw.get())?))));
        for &(key, text) in required(name) {
            members.extend(members.iter().all(|member| member.0 != key).then_some((key, text)));
        }
        visitor.visit_map(MapDeserializer::new(members.into_iter().map(|(key, text)| (key, Self { text, ..self }))))
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 f32 f64 char str string bytes byte_buf unit unit_struct tuple_struct enum identifier
    }
}
