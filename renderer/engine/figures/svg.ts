export function escapeXml(text: string): string {
  // eslint-disable-next-line no-control-regex -- XML cannot hold these characters at all.
  return text.replace(/[\0-\x1f]/g, ' ').replace(/[<>&"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

type Attributes = Record<string, string | number>;

/** `children` is markup. Words go through `text`. */
export function element(name: string, attributes: Attributes, ...children: string[]): string {
  const written = Object.entries(attributes).map(
    ([key, value]) =>
      ` ${key}="${typeof value === 'number' ? Number(value.toFixed(2)) : escapeXml(value)}"`,
  );
  return `<${name}${written.join('')}>${children.join('')}</${name}>`;
}

export function text(x: number, y: number, words: string, attributes: Attributes = {}): string {
  return element('text', { x, y, fill: 'currentColor', ...attributes }, escapeXml(words));
}

export function at(x: number, y: number, ...children: string[]): string {
  return element('g', { transform: `translate(${x} ${y})` }, ...children);
}

export function svgDocument(
  width: number,
  height: number,
  ink: string,
  ...children: string[]
): string {
  const font = { 'font-family': 'Inter, system-ui, sans-serif', 'font-size': 12 };
  return element(
    'svg',
    { xmlns: 'http://www.w3.org/2000/svg', width, height, color: ink, ...font },
    ...children,
  );
}

/** A figure on white paper, under a title. */
export function page(title: string, width: number, height: number, ...children: string[]): string {
  const paper = element('rect', { width: '100%', height: '100%', fill: 'white' });
  return svgDocument(
    width,
    height,
    '#1c2128',
    paper,
    text(24, 30, title, { 'font-size': 16 }),
    ...children,
  );
}
