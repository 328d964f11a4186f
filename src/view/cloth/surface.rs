//! The cloth's mesh. It exists only in a cloth scene, and its buffers are rewritten in place.

use bevy::{
    asset::RenderAssetUsages,
    camera::visibility::NoFrustumCulling,
    mesh::{Indices, MeshVertexAttribute, PrimitiveTopology, VertexAttributeValues},
    prelude::*,
};

use super::{Colouring, Look, material::FabricMaterial};
use crate::physics::{
    Playback,
    cloth::{ClothVertex, Layout, Sheet, Stencil, Triangles},
};

/// The cloth as it is drawn in this frame, which is what the pointer aims at. All lists go by vertex index.
#[derive(Resource, Default)]
pub(crate) struct Surface {
    pub(crate) layout: Layout,
    pub(crate) triangles: Triangles,
    pub(crate) positions: Vec<Vec3>,
    /// The indices of the pinned vertices.
    pub(crate) pins: Vec<usize>,
    /// How many are left.
    pub(crate) links: usize,
    stencils: Vec<Stencil>,
    has_new_triangles: bool,
}

impl Surface {
    /// The indices of the vertices that still belong to a triangle.
    pub(crate) fn shown(&self) -> impl Iterator<Item = usize> {
        (0..self.stencils.len()).filter(|&index| !self.stencils[index].is_loose())
    }

    pub(crate) fn strain(&self, index: usize) -> f32 {
        self.stencils[index].strain(|index| self.positions[index], self.layout.spacing() as f32)
    }

    /// By central differences, which become one-sided at the border and at a tear.
    pub(crate) fn normal(&self, index: usize) -> Vec3 {
        let [along_row, along_column] =
            self.stencils[index].neighbours.map(|[before, after]| self.positions[after] - self.positions[before]);
        along_row.cross(along_column).normalize_or(Vec3::Z)
    }

    /// The triangle that a ray meets first: its vertex that is nearest to the spot.
    pub(crate) fn hit(&self, ray: Ray3d) -> Option<usize> {
        let meet = |(_, corners): (usize, [usize; 3])| {
            let [a, b, c] = corners.map(|index| self.positions[index] - ray.origin);
            let shares = Vec3::from([b.cross(c), c.cross(a), a.cross(b)].map(|side| side.dot(*ray.direction)));
            let weights = shares / shares.element_sum();
            let distance = (a * weights.x + b * weights.y + c * weights.z).dot(*ray.direction);
            (weights.cmpge(Vec3::ZERO).all() && distance > 0.0).then(|| (distance, corners[weights.max_position()]))
        };
        self.triangles.iter().filter_map(meet).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index)| index)
    }
}

pub(super) fn follow_cloth(
    vertices: Query<&ClothVertex>,
    sheet: Res<Sheet>,
    playback: Res<Playback>,
    surface: ResMut<Surface>,
) {
    let surface = surface.into_inner();
    surface.layout = *sheet.layout();
    surface.has_new_triangles = surface.triangles != sheet.triangles;
    if surface.has_new_triangles {
        surface.triangles = sheet.triangles.clone();
        surface.links = sheet.triangles.links().count();
        surface.stencils = (0..sheet.entities().len()).map(|index| Stencil::new(&sheet.triangles, index)).collect();
        surface.positions = vec![Vec3::ZERO; sheet.entities().len()];
    }
    surface.pins.clear();
    for vertex in &vertices {
        let index = surface.layout.index(vertex.row(), vertex.column());
        if let Some(position) = surface.positions.get_mut(index) {
            *position = vertex.blended_position(playback.blend() as f32);
            surface.pins.extend(vertex.pinned.then_some(index));
        }
    }
}

pub(super) fn update_mesh(
    cloth: Option<Single<(Entity, &Mesh3d), With<MeshMaterial3d<FabricMaterial>>>>,
    (surface, look): (Res<Surface>, Res<Look>),
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<FabricMaterial>>),
    mut commands: Commands,
) {
    let is_there = surface.triangles.iter().next().is_some();
    match cloth.map(Single::into_inner) {
        Some((entity, _)) if !is_there => commands.entity(entity).despawn(),
        Some((_, handle)) => {
            if let Some(mut mesh) = meshes.get_mut(handle) {
                if surface.has_new_triangles {
                    *mesh = blank_mesh(&surface);
                }
                shape(&mut mesh, &surface, &look);
            }
        }
        None if is_there => {
            let mut mesh = blank_mesh(&surface);
            shape(&mut mesh, &surface, &look);
            let material = MeshMaterial3d(materials.add(FabricMaterial::default()));
            commands.spawn((Mesh3d(meshes.add(mesh)), material, NoFrustumCulling));
        }
        None => {}
    }
}

fn blank_mesh(surface: &Surface) -> Mesh {
    let count = surface.positions.len();
    let in_cells = |(row, column): (usize, usize)| [column as f32, row as f32];
    let uvs: Vec<_> = (0..count).map(|index| in_cells(surface.layout.row_and_column(index))).collect();
    let corners = surface.triangles.iter().flat_map(|(_, corners)| corners.map(|index| index as u32));
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, vec![Vec3::ZERO; count])
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Z; count])
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_1, vec![Vec2::ZERO; count])
        .with_inserted_indices(Indices::U32(corners.collect()))
}

fn shape(mesh: &mut Mesh, surface: &Surface, look: &Look) {
    overwrite(mesh, Mesh::ATTRIBUTE_POSITION, |index| surface.positions[index]);
    overwrite(mesh, Mesh::ATTRIBUTE_NORMAL, |index| surface.normal(index));
    if look.colouring == Colouring::Strain
        && let Some(VertexAttributeValues::Float32x2(values)) = mesh.attribute_mut(Mesh::ATTRIBUTE_UV_1)
    {
        values.iter_mut().enumerate().for_each(|(index, value)| value[0] = surface.strain(index));
    }
}

fn overwrite(mesh: &mut Mesh, attribute: MeshVertexAttribute, value_at: impl Fn(usize) -> Vec3) {
    if let Some(VertexAttributeValues::Float32x3(values)) = mesh.attribute_mut(attribute) {
        values.iter_mut().enumerate().for_each(|(index, value)| *value = value_at(index).into());
    }
}
