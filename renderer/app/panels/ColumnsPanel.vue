<script setup lang="ts">
import { counted } from '#engine/wording.ts';
import { useColumns } from '../stores/columns.ts';
import { useProject } from '../stores/project.ts';

const [project, columns] = [useProject(), useColumns()];
</script>

<template>
  <div v-if="project.points" class="table-panel">
    <table aria-label="First rows">
      <caption class="muted">
        The first
        {{
          project.points.sample.length
        }}
        of
        {{
          counted(project.points.points, 'row')
        }}. Choose x, y, z and the values in Study.
      </caption>
      <thead>
        <tr>
          <th
            v-for="{ name, place, roles, hasNumbers } in columns.list"
            :key="place"
            :class="{ number: hasNumbers, marked: roles.length > 0 }"
          >
            <mark v-for="role in roles" :key="role">{{ role }}</mark> {{ name }}
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(row, index) in project.points.sample" :key="index">
          <td
            v-for="{ place, roles, hasNumbers } in columns.list"
            :key="place"
            :class="{ number: hasNumbers, marked: roles.length > 0 }"
          >
            {{ row[place] }}
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
caption {
  padding: 6px 10px;
  caption-side: bottom;
  text-align: left;
}
td {
  padding-block: 3px;
  color: var(--muted);
}
.marked {
  color: var(--ink);
  background: var(--chosen);
}
mark {
  margin-right: 3px;
  padding: 1px 6px 2px;
  border-radius: 4px;
  color: var(--on-accent);
  background: var(--accent);
}
</style>
