import type { Component } from 'vue';

export interface Tool {
  title: string;
  /** The letter that takes it up. */
  key: string;
  /** Or a letter to show. */
  icon: Component | string;
  /** How it is used. */
  hint: string;
  /** A line parts it from those before. */
  startsGroup?: boolean;
}
