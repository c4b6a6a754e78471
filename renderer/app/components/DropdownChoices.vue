<script setup lang="ts">
import { ChevronDown } from '@lucide/vue';
import {
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuPortal,
  DropdownMenuRoot,
  DropdownMenuTrigger,
} from 'reka-ui';

defineProps<{ choices: { label: string; choose: () => unknown }[] }>();
</script>

<template>
  <DropdownMenuRoot>
    <DropdownMenuTrigger :disabled="choices.length === 0"
      ><slot /> <ChevronDown
    /></DropdownMenuTrigger>
    <DropdownMenuPortal>
      <DropdownMenuContent class="floating menu" align="end" :side-offset="4">
        <DropdownMenuItem
          v-for="choice in choices"
          :key="choice.label"
          class="menu-item"
          @select="choice.choose()"
        >
          {{ choice.label }}
        </DropdownMenuItem>
      </DropdownMenuContent>
    </DropdownMenuPortal>
  </DropdownMenuRoot>
</template>
