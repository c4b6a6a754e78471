// A dispatch may have only 65,535 workgroups each way, so many are laid out in rows. The last row
// may hold more than were asked for.
const GRID_WIDTH = 32768u;

fn groupIndex(id: vec3u) -> u32 {
  return id.y * GRID_WIDTH + id.x;
}
