//! 3DS meshes.

use anyhow::{Result, bail};
use glam::{Affine3A, DAffine3, DMat3, Vec2, Vec3};

use super::chunks::Chunk;
use crate::formats::model::{
    Mesh, Topology,
    limits::is_sane,
    mesh_builder::{FaceCorner, MeshBuilder, NormalSource, VertexAttributes},
};

/// A named triangle mesh, as the file has it.
#[derive(Default)]
pub(crate) struct Object {
    pub(crate) name: String,
    /// Where they were in the scene when it was saved.
    positions: Vec<Vec3>,
    uvs: Vec<Vec2>,
    pub(crate) faces: Vec<Face>,
    /// The names that the faces' materials index.
    pub(crate) materials: Vec<String>,
    /// Where the object's own axes were then.
    axes: Affine3A,
}

/// A triangle, with its material and smoothing groups.
pub struct Face {
    corners: [u16; 3],
    material: Option<usize>,
    smoothing: u32,
}

impl Object {
    pub(crate) fn read(name: String, mut chunk: Chunk) -> Result<Self> {
        let (mut object, at) = (Self { name, ..Self::default() }, chunk.at);
        while let Some(mut inner) = chunk.child()? {
            match inner.id {
                0x4110 => object.positions = inner.list(Chunk::vector)?,
                0x4120 => object.read_faces(inner)?,
                0x4140 => object.uvs = inner.list(|uv| Ok(Vec2::new(uv.f32()?, 1.0 - uv.f32()?)))?,
                0x4160 => {
                    let [x, y, z, origin] = [(); 4].map(|()| inner.triple().map(|at| Vec3::new(at.x, at.z, -at.y)));
                    object.axes = Affine3A::from_cols(x?.into(), z?.into(), (-y?).into(), origin?.into());
                }
                _ => {}
            }
        }
        let (highest, count) = (object.faces.iter().flat_map(|face| face.corners).max(), object.positions.len());
        if let Some(corner) = highest.filter(|&corner| usize::from(corner) >= count) {
            bail!("the mesh {:?} at byte {at} has {count} vertices, and a face uses number {corner}", object.name);
        }
        let inverse = object.axes.as_daffine3().inverse();
        if !inverse.is_finite()
            || !object.positions.iter().all(|at| is_sane(inverse.transform_point3(at.as_dvec3()).as_vec3()))
        {
            object.axes = Affine3A::IDENTITY;
        }
        Ok(object)
    }

    fn read_faces(&mut self, mut chunk: Chunk) -> Result<()> {
        self.faces = chunk.list(|face| {
            let (corners, _flags) = ([face.u16()?, face.u16()?, face.u16()?], face.u16()?);
            Ok(Face { corners, material: None, smoothing: 0 })
        })?;
        while let Some(mut inner) = chunk.child()? {
            if inner.id == 0x4130 {
                self.materials.push(inner.name()?);
                for index in inner.list(Chunk::u16)? {
                    if let Some(face) = self.faces.get_mut(usize::from(index)) {
                        face.material = Some(self.materials.len() - 1);
                    }
                }
            } else if inner.id == 0x4150 {
                for face in &mut self.faces {
                    if inner.is_empty() {
                        break;
                    }
                    face.smoothing = inner.u32()?;
                }
            }
        }
        Ok(())
    }

    /// `first` is where the keyframer puts the object's zero, if it does.
    ///
    /// Some converters never fill in the axes, though their keys take the middle of each object for its zero.
    /// Going by the axes would move such an object twice, and the model would fall to pieces.
    pub(crate) fn axes(&self, first: Option<DAffine3>) -> DAffine3 {
        let is_middle = |first: &DAffine3| {
            let corner = |pick: fn(Vec3, Vec3) -> Vec3| self.positions.iter().copied().reduce(pick).unwrap_or_default();
            let (least, most) = (corner(Vec3::min), corner(Vec3::max));
            first.translation.as_vec3().distance(least.midpoint(most)) < 1e-3 * least.distance(most)
        };
        let is_unset =
            |first: &DAffine3| self.axes == Affine3A::IDENTITY && first.matrix3.abs_diff_eq(DMat3::IDENTITY, 1e-6);
        first.filter(is_unset).filter(is_middle).unwrap_or_else(|| self.axes.as_daffine3())
    }

    /// `material` gives the model's index for one of the object's, or for none.
    pub(crate) fn mesh(&self, place: DAffine3, mut material: impl FnMut(Option<&str>) -> usize) -> Mesh {
        let positions = Vec::from_iter(self.positions.iter().map(|at| place.transform_point3(at.as_dvec3()).as_vec3()));
        let order = if place.matrix3.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        let (mut builder, mut known) = (MeshBuilder::default(), vec![None; self.materials.len() + 1]);
        for (number, face) in (0..).zip(&self.faces) {
            let shade =
                if face.smoothing == 0 { NormalSource::Flat(number) } else { NormalSource::Groups(face.smoothing) };
            let corners =
                order.map(|i| u32::from(face.corners[i])).map(|i| FaceCorner { position: i, uv: Some(i), shade });
            let own = face.material.unwrap_or(self.materials.len());
            let material = *known[own].get_or_insert_with(|| material(self.materials.get(own).map(String::as_str)));
            builder.corners(material, Topology::Triangles).extend(corners);
        }
        builder.mesh(VertexAttributes { positions: &positions, uvs: &self.uvs, ..VertexAttributes::default() })
    }
}
