<script setup lang="ts">
import { Maximize } from '@lucide/vue';
import { useMap } from '../stores/map.ts';

const map = useMap();
</script>

<template>
  <button title="See all of the weather" @click="map.camera = undefined"><Maximize /> Fit</button>
</template>
