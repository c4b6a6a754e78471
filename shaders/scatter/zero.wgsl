import package::gpu::grid::groupIndex;

@group(0) @binding(0) var<storage, read_write> quads: array<vec4u>;

@compute @workgroup_size(256)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let i = 256 * groupIndex(id) + thread;
  if (i < arrayLength(&quads)) {
    quads[i] = vec4u();
  }
}
