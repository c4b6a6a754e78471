import { computed, ref, watch } from 'vue';
import { messageOf } from '#engine/errors.ts';
import { fieldsOf, formatField, parseFields } from '#engine/studies/fields.ts';
import { trackOf } from '#engine/weather/edits/motion.ts';
import { waypointSchema, type Layer, type Waypoint } from '#engine/weather/edits/schema.ts';
import { useWeatherEditor } from '../../app/stores/weather-editor.ts';
import { formOf } from './forms.ts';
import { withTrack } from './moves.ts';

/** A layer's fields as they are typed. The layer follows each keystroke that leaves them valid. */
export function useLayerForm(props: { index: number; layer: Layer }) {
  const editor = useWeatherEditor();
  const schema = computed(() => formOf(props.layer));
  const keys = computed(() => fieldsOf(schema.value).map(({ key }) => key));
  const track = computed(() => (props.layer.kind === 'heading' ? [] : trackOf(props.layer)));
  const texts = ref<Record<string, string>>({});
  const problem = ref('');
  let typed: Layer | undefined;

  watch(
    () => props.layer,
    (layer) => {
      if (layer === typed) return;
      const values: Record<string, unknown> = layer;
      texts.value = Object.fromEntries(keys.value.map((key) => [key, formatField(values[key])]));
      problem.value = '';
    },
    { immediate: true },
  );

  function attempt(changed: () => Layer, series?: string): void {
    try {
      editor.replace(props.index, changed(), 'change', series);
      [typed, problem.value] = [editor.edits[props.index], ''];
    } catch (error) {
      problem.value = messageOf(error).replace(/^edits\[\d+\](\.\w+)?: (.)/, (...match: string[]) =>
        match[2].toUpperCase(),
      );
    }
  }

  function type(next: Record<string, string>): void {
    const key = keys.value.find((own) => next[own] !== texts.value[own]);
    texts.value = next;
    const cleared = Object.fromEntries(keys.value.map((own) => [own, undefined]));
    attempt(
      () => ({ ...props.layer, ...cleared, ...parseFields(schema.value, next) }),
      `${props.index} ${key}`,
    );
  }

  function retrack(waypoints: () => Waypoint[]): void {
    const { layer } = props;
    if (layer.kind !== 'heading') attempt(() => withTrack(layer, waypoints()));
  }

  function setWaypoint(index: number, key: keyof Waypoint, text: string): void {
    const { time, at } = track.value[index];
    const written = { time, at: formatField(at), [key]: text };
    retrack(() => track.value.with(index, parseFields(waypointSchema, written)));
  }

  const removeWaypoint = (index: number) => retrack(() => track.value.toSpliced(index, 1));

  return { schema, texts, problem, track, type, setWaypoint, removeWaypoint };
}
