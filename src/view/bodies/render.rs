//! Sends the [`Marks`] to the GPU as instances of one quad.

use bevy::{
    asset::uuid_handle,
    core_pipeline::core_2d::{CORE_2D_DEPTH_FORMAT, Transparent2d},
    ecs::system::lifetimeless::SRes,
    math::FloatOrd,
    mesh::VertexBufferLayout,
    prelude::*,
    render::{
        Extract, Render, RenderApp, RenderSystems,
        render_phase::{
            AddRenderCommand, DrawFunctions, PhaseItemExtraIndex, RenderCommand, RenderCommandResult, SetItemPipeline,
            TrackedRenderPass, ViewSortedRenderPhases,
        },
        render_resource::{
            BlendState, BufferUsages, CachedRenderPipelineId, ColorTargetState, ColorWrites, CompareFunction,
            DepthStencilState, FragmentState, MultisampleState, PipelineCache, PrimitiveState, PrimitiveTopology,
            RawBufferVec, RenderPipelineDescriptor, TextureFormat, VertexFormat, VertexState, VertexStepMode,
        },
        renderer::{RenderDevice, RenderQueue},
        view::ExtractedView,
    },
    sprite_render::{Mesh2dPipeline, SetMesh2dViewBindGroup},
};

use super::marks::{Mark, Marks};

const SHADER: Handle<Shader> = uuid_handle!("6f1d3c0e-52a7-4b1c-9a55-0c8e7d2b41f3");
/// In front of the grid.
const DEPTH: f32 = 1.0;

type DrawMarks = (SetItemPipeline, SetMesh2dViewBindGroup<0>, DrawInstances);

pub(super) fn plugin(app: &mut App) {
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
    render_app
        .insert_resource(Instances(RawBufferVec::new(BufferUsages::VERTEX)))
        .add_render_command::<Transparent2d, DrawMarks>()
        .add_systems(ExtractSchedule, extract_marks)
        .add_systems(
            Render,
            (queue_marks.in_set(RenderSystems::Queue), upload.in_set(RenderSystems::PrepareResources)),
        );
    bevy::asset::load_internal_asset!(app, SHADER, "../../../assets/shaders/marks.wgsl", Shader::from_wgsl);
}

#[derive(Resource)]
struct Instances(RawBufferVec<Mark>);

fn extract_marks(marks: Extract<Res<Marks>>, mut instances: ResMut<Instances>) {
    instances.0.clear();
    instances.0.values_mut().extend_from_slice(marks.list());
}

fn upload(mut instances: ResMut<Instances>, device: Res<RenderDevice>, queue: Res<RenderQueue>) {
    // Growing in leaps, the buffer is not made anew on every frame of a pour.
    let capacity = instances.0.len().next_power_of_two();
    instances.0.reserve(capacity, &device);
    instances.0.write_buffer(&device, &queue);
}

fn queue_marks(
    views: Query<(Entity, &ExtractedView, &Msaa), With<Camera2d>>,
    mut phases: ResMut<ViewSortedRenderPhases<Transparent2d>>,
    draw_functions: Res<DrawFunctions<Transparent2d>>,
    (cache, mesh_pipeline): (Res<PipelineCache>, Res<Mesh2dPipeline>),
    mut pipelines: Local<bevy::platform::collections::HashMap<(TextureFormat, u32), CachedRenderPipelineId>>,
) {
    for (entity, view, msaa) in &views {
        let Some(phase) = phases.get_mut(&view.retained_view_entity) else { continue };
        let target = (view.target_format, msaa.samples());
        let compile = || cache.queue_render_pipeline(describe_pipeline(&mesh_pipeline, target));
        phase.add_transient(Transparent2d {
            entity: (entity, view.retained_view_entity.main_entity),
            draw_function: draw_functions.read().id::<DrawMarks>(),
            pipeline: *pipelines.entry(target).or_insert_with(compile),
            sort_key: FloatOrd(DEPTH),
            batch_range: 0..1,
            extra_index: PhaseItemExtraIndex::None,
            extracted_index: usize::MAX,
            indexed: false,
        });
    }
}

fn describe_pipeline(
    mesh_pipeline: &Mesh2dPipeline,
    (format, count): (TextureFormat, u32),
) -> RenderPipelineDescriptor {
    use VertexFormat::{Float32, Float32x2, Uint16x2, Unorm8x4};
    let fields_of_mark = [Float32x2, Float32x2, Float32x2, Float32, Float32, Float32, Unorm8x4, Uint16x2];
    let target = ColorTargetState { format, blend: Some(BlendState::ALPHA_BLENDING), write_mask: ColorWrites::ALL };
    RenderPipelineDescriptor {
        label: Some("marks".into()),
        layout: vec![mesh_pipeline.view_layout.clone()],
        vertex: VertexState {
            shader: SHADER,
            buffers: vec![VertexBufferLayout::from_vertex_formats(VertexStepMode::Instance, fields_of_mark)],
            ..default()
        },
        fragment: Some(FragmentState { shader: SHADER, targets: vec![Some(target)], ..default() }),
        primitive: PrimitiveState { topology: PrimitiveTopology::TriangleStrip, ..default() },
        depth_stencil: Some(DepthStencilState {
            format: CORE_2D_DEPTH_FORMAT,
            depth_write_enabled: Some(false),
            depth_compare: Some(CompareFunction::Always),
            stencil: default(),
            bias: default(),
        }),
        multisample: MultisampleState { count, ..default() },
        ..default()
    }
}

struct DrawInstances;

impl RenderCommand<Transparent2d> for DrawInstances {
    type Param = SRes<Instances>;
    type ViewQuery = ();
    type ItemQuery = ();

    fn render<'w>(
        _: &Transparent2d,
        _: (),
        _: Option<()>,
        instances: Res<'w, Instances>,
        pass: &mut TrackedRenderPass<'w>,
    ) -> RenderCommandResult {
        let instances = &instances.into_inner().0;
        let Some(buffer) = instances.buffer() else { return RenderCommandResult::Skip };
        pass.set_vertex_buffer(0, buffer.slice(..));
        pass.draw(0..4, 0..instances.len() as u32);
        RenderCommandResult::Success
    }
}
