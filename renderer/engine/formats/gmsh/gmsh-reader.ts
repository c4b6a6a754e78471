import { InputError } from '../../errors.ts';
import { bareMeshFile, type MeshFile } from '../mesh-draft.ts';
import { indexOfText } from '../text-bytes.ts';
import { Contents } from './contents.ts';
import { BinaryValues, cutShort, TextValues, type Layout, type Values } from './values.ts';

const [LF, DOLLAR] = [0x0a, 0x24];
const UNNAMED = ['point', 'curve', 'surface', 'volume'];
const MESH_THE_VOLUME =
  'Mesh it in 3D (gmsh -3), and put the volume in a Physical Volume or set Mesh.SaveAll = 1';

const decoder = new TextDecoder();

/** Versions 2.2 and 4.1, as text or binary. */
export function readGmsh(bytes: Uint8Array): MeshFile {
  const contents = new Contents();
  const names = new Map<string, string>();
  let header: ReturnType<typeof headerOf> | undefined;
  let at = 0;
  const line = () => {
    const start = at;
    at = bytes.indexOf(LF, at) + 1 || bytes.length;
    return decoder.decode(bytes.subarray(start, Math.min(at, start + 256))).trim();
  };
  while ((at = bytes.indexOf(DOLLAR, at)) >= 0) {
    const section = line().slice(1);
    const endFrom = (from: number) => {
      const end = indexOfText(bytes, `$End${section}`, from);
      if (end < 0) throw cutShort(section.slice(0, 40));
      return end;
    };
    if (section === 'MeshFormat') header = headerOf(line(), bytes.subarray(at, at + 4));
    else if (!header && section !== 'Comments') break;
    else if (section === 'PhysicalNames') {
      const text = decoder.decode(bytes.subarray(at, endFrom(at)));
      for (const [, dimension, tag, name] of text.matchAll(/^[ \t]*(\d)[ \t]+(\d+)[ \t]+"(.+)"/gm))
        names.set(`${dimension} ${tag}`, name);
    } else if (section === 'PartitionedEntities')
      throw new InputError('it is partitioned. Save it whole, with Mesh.NbPartitions = 0');
    else if (section === 'ParametricNodes')
      throw new InputError('its nodes are parametric. Save it with Mesh.SaveParametric = 0');
    else if (header && ['Entities', 'Nodes', 'Elements'].includes(section)) {
      const { isOld, layout } = header;
      const count = isOld ? Number(line()) : 0;
      const values = layout
        ? new BinaryValues(bytes, at, layout, section)
        : new TextValues(bytes.subarray(at, endFrom(at)), section);
      readSection(contents, section, values, isOld ? count : undefined);
      if (values instanceof BinaryValues) at = values.at;
      if (values instanceof TextValues ? !values.isSpent : endFrom(at) > at + 2)
        throw cutShort(section);
    }
    at = endFrom(at) + 1;
  }
  if (!header) throw new InputError(`this is not a Gmsh mesh of version 2.2 or 4.1, or a deck`);
  if (contents.draft.dimension < 2) {
    throw new InputError(
      'it has no solid or plane elements. Put the surface or volume in a physical group, or set Mesh.SaveAll = 1',
    );
  }
  return bareMeshFile(header.format, contents.draft, groupsOf(contents, names), MESH_THE_VOLUME);
}

/** In a binary file, the number 1 follows the line to show the order of the bytes. */
function headerOf(
  line: string,
  one: Uint8Array,
): { format: string; isOld: boolean; layout?: Layout } {
  const [version, isBinary, sizeBytes] = line.split(/\s+/).map(Number);
  const isOld = version >= 2 && version < 3;
  if (!isOld && version !== 4.1) {
    throw new InputError(
      `version ${version} of Gmsh's format is not read. Save it with Mesh.MshFileVersion = 4.1 or 2.2`,
    );
  }
  if (sizeBytes !== 8 && (sizeBytes !== 4 || (isOld && isBinary))) throw cutShort('MeshFormat');
  const format = `Gmsh ${version} ${isBinary ? 'binary' : 'ASCII'}`;
  return {
    format,
    isOld,
    layout: isBinary ? { isLittleEndian: one[0] === 1, sizeBytes } : undefined,
  };
}

/** Only version 2 has a `count`. */
function readSection(contents: Contents, section: string, values: Values, count?: number): void {
  if (section === 'Entities') contents.readEntities(values);
  else if (count === undefined)
    contents[section === 'Nodes' ? 'readNodes4' : 'readElements4'](values);
  else if (section === 'Nodes') contents.readNodes2(values, count);
  else contents.readElements2(values, count, values instanceof BinaryValues);
}

/** Groups of one name become one. One with no name is "surface-5", say. */
function groupsOf({ groups }: Contents, names: Map<string, string>): [string, Uint32Array][] {
  const all = groups.flatMap((byNumber, dimension) =>
    Array.from(byNumber, ([number, cells]) => ({
      name: names.get(`${dimension} ${number}`) ?? `${UNNAMED[dimension]}-${number}`,
      cells: cells.copy(),
    })),
  );
  return Array.from(
    Map.groupBy(all, ({ name }) => name),
    ([name, same]) => {
      const cells =
        same.length === 1
          ? same[0].cells
          : Uint32Array.from(same.flatMap(({ cells }) => [...cells])).sort();
      return [name, cells.filter((cell, i) => cell !== cells[i - 1])];
    },
  );
}
