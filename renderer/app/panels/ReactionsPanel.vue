<script setup lang="ts">
import { useMesh } from '../stores/mesh.ts';

const mesh = useMesh();
</script>

<template>
  <div class="table-panel">
    <table v-if="mesh.shown?.reactions" aria-label="Reactions">
      <thead>
        <tr>
          <th
            v-for="(heading, column) in mesh.shown.reactions.headings"
            :key="heading"
            :class="{ number: column > 0 }"
          >
            {{ heading }}
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(cells, row) in mesh.shown.reactions.rows" :key="row">
          <td v-for="(cell, column) in cells" :key="column" :class="{ number: column > 0 }">
            {{ cell }}
          </td>
        </tr>
      </tbody>
    </table>
    <p v-else class="hint">Open a finished run to see what its supports bear.</p>
  </div>
</template>
