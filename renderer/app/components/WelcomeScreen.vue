<script setup lang="ts">
import { Mountain } from '@lucide/vue';
import { EXAMPLES } from '../start-up.ts';
import { useImports } from '../stores/imports.ts';
import DropdownChoices from './DropdownChoices.vue';
import ImportButton from './ImportButton.vue';

const imports = useImports();
</script>

<template>
  <div class="welcome">
    <Mountain />
    <h2>Drop a landscape, points, a mesh, a matrix or weather here</h2>
    <p>
      A landscape is a GeoTIFF, ESRI ASCII, SRTM .hgt, XYZ or bare rows of heights, with its .prj
      file if it has one. Points are CSV, XYZ, GSLIB, PLY, LAS or LAZ. A mesh is a CalculiX or
      Abaqus deck, with the files that it includes, or a Gmsh or VTU file. A matrix is a Matrix
      Market file, or a CSV of three diagonals. Weather is one or more NetCDF or GRIB files, chosen
      together.
    </p>
    <div class="row">
      <ImportButton class="primary" @files="imports.importFiles">Import</ImportButton>
      <DropdownChoices :choices="EXAMPLES">Open an example</DropdownChoices>
      <button @click="imports.generating = true">Generate a matrix</button>
      <button @click="imports.choosingCalm = true">Draw weather on calm air</button>
    </div>
  </div>
</template>

<style scoped>
.welcome {
  display: grid;
  justify-items: center;
  gap: 12px;
  max-width: 560px;
  margin: auto;
  text-align: center;
}
.welcome > svg {
  width: 48px;
  height: 48px;
  color: var(--accent);
}
.row {
  flex-wrap: wrap;
  justify-content: center;
}
h2 {
  font-size: 18px;
}
p {
  color: var(--muted);
}
</style>
