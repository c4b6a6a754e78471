import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import type { Bearing } from '#engine/figures/viewpoint.ts';
import type { Ray } from '#engine/mesh/picking.ts';
import { times } from '#engine/mesh/vectors.ts';
import type { Annotations } from '#engine/studies/fem/view/annotations.ts';
import type { Exhibit, Touch } from '#engine/studies/fem/view/exhibit.ts';
import { meshJobs } from '../jobs/jobs.ts';
import { watchLatest } from '../latest.ts';
import { useMesh } from './mesh.ts';
import { useProject } from './project.ts';

/** What is under the pointer on a mesh, the node that is pinned, and the tags on the part. */
export const useProbe = defineStore('probe', () => {
  const [project, mesh] = [useProject(), useMesh()];
  const ray = shallowRef<Ray>();
  const bearing = shallowRef<Bearing>();
  const touched = shallowRef<Touch>();
  const node = shallowRef<number>();
  const pinned = shallowRef<ReturnType<Exhibit['pin']>>();
  const hidden = shallowRef<number[]>([]);

  watch(
    () => project.mesh?.id,
    () => (node.value = ray.value = pinned.value = undefined),
    { flush: 'sync' },
  );

  watchLatest(
    () => mesh.shown && ray.value && { ...ray.value },
    async (ray) => void (touched.value = ray && (await meshJobs().touch(ray))),
  );
  watchLatest(
    () => mesh.shown && { node: node.value },
    async (wanted) =>
      void (pinned.value =
        wanted?.node === undefined ? undefined : await meshJobs().pin(wanted.node)),
  );

  const placed = computed(() => [
    ...(mesh.dress.extremes ? (mesh.shown?.scenery.extremes ?? []) : []),
    ...(pinned.value ? [pinned.value.tag] : []),
  ]);
  watchLatest(
    () => ({ tags: placed.value, out: bearing.value?.[2] }),
    async ({ tags, out }) => {
      const flags = out && tags.length > 0 ? await meshJobs().hidden(tags, times(out, -1)) : [];
      hidden.value = tags.filter((_, index) => flags[index]).map(({ node }) => node);
    },
  );
  const tags = computed((): Annotations['tags'] =>
    placed.value.map((tag) => ({ ...tag, isHidden: hidden.value.includes(tag.node) })),
  );

  /** A click beside the part lets go. */
  async function pin(at: Ray): Promise<void> {
    node.value = (await meshJobs().touch(at))?.node;
  }

  return { ray, bearing, touched, node, pinned, tags, pin };
});
