export type Colours = Record<'ink' | 'muted' | 'line' | 'accent' | 'panel', string>;

export const font = { fontFamily: 'Inter, system-ui, sans-serif', fontSize: 11 };

export function axis(name: string, colours: Colours, nameGap: number) {
  return {
    name,
    nameLocation: 'middle' as const,
    nameGap,
    nameTextStyle: { color: colours.muted, ...font },
    axisLabel: { color: colours.muted, ...font, hideOverlap: true },
    axisLine: { lineStyle: { color: colours.line } },
    splitLine: { lineStyle: { color: colours.line } },
  };
}

export function tooltip(colours: Colours) {
  return {
    confine: true,
    backgroundColor: colours.panel,
    borderColor: colours.line,
    textStyle: { color: colours.ink, ...font },
  };
}
