import { defineStore } from 'pinia';
import { computed } from 'vue';
import { mapValues } from '#engine/records.ts';
import { formatField } from '#engine/studies/fields.ts';
import { interpolation } from '#engine/studies/mls/study.ts';
import { AXIS_KEYS, rolesOf, textFor, titleOf, type Role } from '#engine/studies/mls/view/roles.ts';
import { useProject } from './project.ts';
import { useStudy } from './study.ts';

/** Which columns of the open points are what, as the form has them. */
export const useColumns = defineStore('columns', () => {
  const [project, study] = [useProject(), useStudy()];

  const roles = computed(() => {
    const { points } = project;
    if (!points) return undefined;
    // Queries have no study, and so no form.
    const suggested = () =>
      mapValues<unknown, string>(interpolation.suggest?.({ points }) ?? {}, formatField);
    return rolesOf(points, project.study ? study.texts : suggested());
  });

  const list = computed(() =>
    (project.points?.columns ?? []).map(({ name, mean }, place) => ({
      name: titleOf(name),
      place,
      hasNumbers: mean !== null,
      roles: [...AXIS_KEYS, 'value' as const].filter((role) => roles.value?.[role].includes(place)),
    })),
  );

  /** Two coordinates trade columns, where one is given the other's. */
  function assign(role: Role, places: number[]): Promise<void> {
    const [{ points }, before] = [project, roles.value];
    if (!points || !before) return Promise.resolve();
    const other = AXIS_KEYS.find(
      (key) => role !== 'value' && key !== role && before[key].includes(places[0]),
    );
    study.texts = {
      ...study.texts,
      ...(other && { [other]: textFor(points, before[role]) }),
      [role]: textFor(points, places),
    };
    return study.save();
  }

  return { roles, list, assign };
});
