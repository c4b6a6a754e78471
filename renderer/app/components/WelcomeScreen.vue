<script setup lang="ts">
import { Mountain } from '@lucide/vue';
import { openExample } from '../start-up.ts';
import ImportButton from './ImportButton.vue';
</script>

<template>
  <div class="welcome">
    <Mountain />
    <h2>Drop a digital elevation model here</h2>
    <p>
      GeoTIFF, ESRI ASCII, SRTM .hgt, XYZ or a bare matrix of heights. Drop a .prj file together
      with its grid.
    </p>
    <div class="row">
      <ImportButton primary />
      <button @click="openExample">Open the example</button>
    </div>
  </div>
</template>

<style scoped>
.welcome {
  display: grid;
  justify-items: center;
  gap: 12px;
  max-width: 420px;
  margin: auto;
  text-align: center;
}
.welcome > svg {
  width: 48px;
  height: 48px;
  color: var(--accent);
}
h2 {
  font-size: 18px;
}
p {
  color: var(--muted);
}
</style>
