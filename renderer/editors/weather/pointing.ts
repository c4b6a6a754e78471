import { computed, shallowRef, watch } from 'vue';
import { parseFields } from '#engine/studies/fields.ts';
import { useNotices } from '../../app/stores/notices.ts';
import { useTimeline } from '../../app/stores/timeline.ts';
import { useWeatherEditor } from '../../app/stores/weather-editor.ts';
import { useWeather } from '../../app/stores/weather.ts';
import type { Pixel } from '../../views/map/lens.ts';
import { follow } from '../gesture.ts';
import { brushSchema } from './forms.ts';
import type { Projection } from './lines.ts';
import type { Figure, Grip } from './marks.ts';
import { sizeFor, sketched, spanOf } from './sketch.ts';
import { TOOLS } from './tools.ts';

/** What the pointer does on the map: it draws with a tool, or drags a mark. Each gesture is one step. */
export function usePointing(map: Projection, sheet: () => Element | null) {
  const [editor, weather, timeline] = [useWeatherEditor(), useWeather(), useTimeline()];
  const notices = useNotices();
  const span = computed(() => (weather.source ? spanOf(weather.source.grid) : Infinity));
  watch(span, (km) => (editor.brush = { radius: String(Math.ceil(sizeFor(250, km))) }), {
    immediate: true,
  });
  const hovered = shallowRef<Pixel>();

  function pixelOf({ clientX, clientY }: MouseEvent): Pixel {
    const { left, top } = sheet()?.getBoundingClientRect() ?? { left: 0, top: 0 };
    return [clientX - left, clientY - top];
  }

  /** Such as a change past a limit. The rest of the gesture still counts. */
  function attempt(act: () => void): void {
    try {
      act();
    } catch (error) {
      notices.fail(error);
    }
  }

  /** The other buttons are left to pan the map. */
  function takes(press: PointerEvent): boolean {
    if (press.button !== 0 || editor.history.isOpen) return false;
    press.stopPropagation();
    return true;
  }

  function draw(press: PointerEvent): void {
    const { tool, edits, selected } = editor;
    if (tool === 'select' || !takes(press)) return;
    timeline.playing = false;
    const path = [pixelOf(press)];
    const brush = () => parseFields(brushSchema, editor.brush);
    const given = { map, path, edits, selected, brush, clock: weather.clock, span: span.value };
    const show = (withShift: boolean) =>
      attempt(() => {
        const { change, selection } = sketched(tool, { ...given, withShift });
        editor.apply(change, selection);
      });
    const drop = () => {
      editor.history.end();
      if (tool !== 'brush' && tool !== 'eraser') editor.tool = 'select';
    };
    editor.begin(TOOLS[tool].title.toLowerCase());
    follow(press, {
      drag(event) {
        path.push(pixelOf(event));
        show(event.shiftKey);
      },
      drop,
      click() {
        show(false);
        drop();
      },
      cancel: editor.history.cancel,
    });
  }

  function grab(press: PointerEvent, { selection, name }: Figure, grip: Grip): void {
    if (!takes(press)) return;
    editor.selected = selection;
    const from = map.toPlace(...pixelOf(press));
    follow(press, {
      drag(event) {
        const pixel = pixelOf(event);
        const to = map.toPlace(...pixel);
        const pull = { east: to[0] - from[0], north: to[1] - from[1], pixel };
        timeline.pauseAt(grip.time ?? weather.time);
        editor.begin(`${grip.verb} ${name}`);
        attempt(() => editor.apply(grip.drag({ ...pull, withShift: event.shiftKey })));
      },
      drop: () => editor.history.end(),
      click: () => grip.visit !== undefined && timeline.pauseAt(grip.visit),
      cancel: editor.history.cancel,
    });
  }

  function pluck({ name }: Figure, grip: Grip): void {
    const change = grip.remove?.();
    if (change) attempt(() => editor.commit(`remove a point of ${name}`, change));
  }

  /** A click on the bare map. */
  function letGo(press: PointerEvent): void {
    if (press.button === 0) follow(press, { click: () => (editor.selected = undefined) });
  }

  return { hovered, pixelOf, draw, grab, pluck, letGo };
}
