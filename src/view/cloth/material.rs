//! The two WGSL materials. Their fields mirror the structs in `assets/shaders`.

use bevy::{
    asset::{load_internal_asset, uuid_handle},
    mesh::MeshVertexBufferLayoutRef,
    pbr::{Material as RenderMaterial, MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError},
    shader::ShaderRef,
};

const STUDIO: Handle<Shader> = uuid_handle!("5c1f0b0e-6f0d-4c57-9a53-0d2b7c1e4a01");
const FABRIC: Handle<Shader> = uuid_handle!("5c1f0b0e-6f0d-4c57-9a53-0d2b7c1e4a02");
const STAGE: Handle<Shader> = uuid_handle!("5c1f0b0e-6f0d-4c57-9a53-0d2b7c1e4a03");

pub(super) fn plugin(app: &mut App) {
    load_internal_asset!(app, STUDIO, "../../../assets/shaders/studio.wgsl", Shader::from_wgsl);
    load_internal_asset!(app, FABRIC, "../../../assets/shaders/fabric.wgsl", Shader::from_wgsl);
    load_internal_asset!(app, STAGE, "../../../assets/shaders/stage.wgsl", Shader::from_wgsl);
    app.add_plugins((MaterialPlugin::<FabricMaterial>::default(), MaterialPlugin::<StageMaterial>::default()));
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default, PartialEq)]
pub(super) struct FabricMaterial {
    #[uniform(0)]
    pub(super) ramp: [Vec4; 5],
    #[uniform(0)]
    pub(super) low: f32,
    #[uniform(0)]
    pub(super) high: f32,
    #[uniform(0)]
    pub(super) colouring: u32,
    #[uniform(0)]
    pub(super) pattern: u32,
    #[uniform(0)]
    pub(super) cells: f32,
    #[uniform(0)]
    pub(super) wireframe: f32,
    #[uniform(0)]
    pub(super) weave: f32,
    #[uniform(0)]
    pub(super) gloss: f32,
}

impl RenderMaterial for FabricMaterial {
    fn fragment_shader() -> ShaderRef {
        FABRIC.into()
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.primitive.cull_mode = None;
        Ok(())
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default, PartialEq)]
pub(super) struct StageMaterial {
    #[uniform(0)]
    pub(super) colour: LinearRgba,
    #[uniform(0)]
    pub(super) background: LinearRgba,
    #[uniform(0)]
    pub(super) centre: Vec2,
    #[uniform(0)]
    pub(super) radius: f32,
    #[uniform(0)]
    pub(super) grid_step: f32,
}

impl RenderMaterial for StageMaterial {
    fn fragment_shader() -> ShaderRef {
        STAGE.into()
    }
}

/// Touching an asset sends it to the GPU again, so an unchanged one is left alone.
pub(super) fn set_if_changed<A: Asset + PartialEq>(assets: &mut Assets<A>, handle: &Handle<A>, wanted: A) {
    if assets.get(handle) != Some(&wanted)
        && let Some(mut asset) = assets.get_mut(handle)
    {
        *asset = wanted;
    }
}
