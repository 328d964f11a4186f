//! Cameras, meshes, materials and overlays.
