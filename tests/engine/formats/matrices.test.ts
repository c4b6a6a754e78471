import { gzipSync, zipSync } from 'fflate';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { generateMatrix, looksLikeMatrix } from '#engine/formats/matrix-file.ts';
import { NumberScanner } from '#engine/formats/number-scanner.ts';
import { tableBytes } from '#engine/formats/table-writer.ts';
import { testSystems } from '#engine/linalg/test-systems.ts';
import { marketText, readText, rowsOf } from '../../support/systems.ts';

const rowsIn = async (...file) => rowsOf((await readText(...file)).matrix);
const market = (form, ...lines) => [`%%MatrixMarket matrix ${form}`, ...lines, ''].join('\n');
const parseRows = (text) => text.split('/').map((row) => row.trim().split(' ').map(Number));

test('numbers of any length are rounded as the language rounds them', async () => {
  const digits = (most) => fc.stringMatching(new RegExp(`^[0-9]{1,${most}}$`));
  const spelt = fc.oneof(
    fc
      .double({ noNaN: true, noDefaultInfinity: true })
      .chain((value) =>
        fc.constantFrom(String(value), value.toExponential(16), value.toExponential(24)),
      ),
    fc
      .tuple(digits(20), digits(20), fc.integer({ min: -330, max: 280 }))
      .map(([whole, part, power]) => `${whole}.${part}E${power}`),
    // Halfway between two f64s, and just beside it.
    fc
      .tuple(fc.bigInt(2n ** 52n, 2n ** 53n), fc.constantFrom('.5', '.50000000001', '.49999999999'))
      .map(([whole, part]) => whole + part),
  );
  const texts = await fc.sample(spelt, { numRuns: 30_000 });
  const { values } = new NumberScanner({ separator: ' ', decimal: 'point' }, 0).scan(
    Buffer.from(texts.join('\n')),
  );
  expect(texts.filter((text, i) => values[i] !== Number(text))).toEqual([]);
});

describe('Matrix Market', () => {
  test.each([
    ['coordinate real general', ['2 3 3', '1 3 1.5', '2 1 -2e0', '1 3 1'], '0 0 2.5 / -2 0 0'],
    ['coordinate real symmetric', ['2 2 2', '1 1 4', '2 1 3'], '4 3 / 3 0'],
    ['coordinate real symmetric', ['2 2 2', '1 1 4', '1 2 3'], '4 3 / 3 0'],
    ['coordinate real hermitian', ['2 2 1', '2 1 3'], '0 3 / 3 0'],
    ['coordinate integer skew-symmetric', ['2 2 1', '2 1 3'], '0 -3 / 3 0'],
    ['coordinate pattern general', ['2 2 2', '1 2', '2 2'], '0 1 / 0 1'],
    ['coordinate pattern symmetric', ['2 2 2', '1 1', '2 1'], '1 1 / 1 0'],
    ['coordinate double general', ['1 2 0'], '0 0'],
    ['array real general', ['2 3', 1, 2, 3, 4, 5, 0], '1 3 5 / 2 4 0'],
    ['array integer symmetric', ['3 3', 1, 2, 3, 4, 5, 6], '1 2 3 / 2 4 5 / 3 5 6'],
    ['array real skew-symmetric', ['3 3', 1, 2, 3], '0 -1 -2 / 1 0 -3 / 2 3 0'],
    ['array real general', ['3 1', '1,5', '2', '0,25'], '1.5 / 2 / 0.25'],
    ['array real general', ['3 1', '1 2 3'], '1 / 2 / 3'],
  ])('%s: %j', async (form, lines, expected) => {
    expect(await rowsIn(market(form, ...lines))).toEqual(parseRows(expected));
  });

  const clean = market(
    'coordinate real symmetric',
    '% A note',
    '2 2 3',
    '1 1 4.5',
    '2 1 -0.25',
    '2 2 1.5e3',
  );
  test.each([
    ['CRLF and a byte-order mark', `\ufeff${clean.replaceAll('\n', '\r\n')}`],
    ['capitals', clean.toUpperCase()],
    ['one percent sign', clean.slice(1)],
    ['blank lines and padding', `\n${clean.replaceAll('\n', '  \n\n   ')}`],
    ['tabs', clean.replaceAll(' ', '\t')],
    ['a title above it', `Exported stiffness\n${clean}`],
    ['a comment among the entries', clean.replace('2 1 -', '% 7 7 7\n2 1 -')],
    ['Fortran exponents', clean.replace('1.5e3', '.15D+004')],
    ['exponents with no letter', clean.replace('1.5e3', '0.15+004')],
    ['decimal commas', clean.replaceAll('.', ',')],
    ['semicolons', clean.replaceAll(' ', ';')],
    ['no last newline', clean.trimEnd()],
  ])('with %s', async (_, text) => {
    expect(await rowsIn(text, 'a.txt')).toEqual(parseRows('4.5 -0.25 / -0.25 1500'));
  });

  const general = (...lines) => market('coordinate real general', ...lines);
  test.each([
    [market('coordinate complex general', '1 1 1', '1 1 2 3'), /line 1: the matrix is complex/],
    ['2 2 1\n1 1 5\n', /no banner/],
    [market('array pattern general', '1 1'), /line 1: the banner should/],
    [market('coordinate real symmetric', '2 2 2', '2 1 3', '1 2 3'), /line 4: .*both sides/],
    [market('coordinate real symmetric', '2 3 0'), /cannot be 2 × 3/],
    [market('coordinate real skew-symmetric', '2 2 1', '1 1 3'), /line 3: .*only zeros/],
    [market('array real general', '2 2', '1 2', '3 4'), /line 3: .*one value a line/],
    [general('2 2'), /line 2: .*rows, columns and entries/],
    [general('2 2 2', '1 1 1'), /1 of the 2 entries.*cut short/],
    [general('2 2 1', '1 1 1', '2 2 1'), /line 4: .*more entries/],
    [general('2 2 1', '0 0 1'), /line 3: .*count from 1/],
    [general('2 2 1', '1.5 1 1'), /line 3: .*not in a 2 × 2/],
    [general('2 2 1', '1 1'), /line 3: .*2 fields/],
    [general('2 2 1', '1 1 nan'), /line 3: .*not a number/],
    [general('2 2 1', '1 1 1e999'), /line 3: .*infinite/],
    [general('2 2 1', '1 1 one'), /line 3: "one" is not a number/],
    [general('9000000000 2 1', '1 1 1'), /above the limit/],
    [general('9 9 200000000', '1 1 1'), /1 of the 200,000,000/],
    ['', /empty/],
  ])('%j is refused', async (text, reason) => {
    await expect(readText(text)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(reason),
    });
  });

  test('a file of many pieces reads whole, plain or compressed, and counts its lines', async () => {
    const { matrix } = testSystems.tridiagonal.make(40_000);
    const text = marketText(matrix).replaceAll('\n', '\r\n');
    const bytes = Buffer.from(text);
    for (const file of [
      [bytes],
      [gzipSync(bytes), 'a.mtx.gz'],
      [zipSync({ 'a.mtx': bytes }), 'a.zip'],
    ])
      expect(marketText((await readText(...file)).matrix) === marketText(matrix)).toBe(true);
    await expect(readText(`${text}x`)).rejects.toThrow(`line ${matrix.values.length + 3}:`);
    const altered = gzipSync(Buffer.from(clean), { level: 0 });
    altered[Buffer.from(altered).indexOf('4.5')]++;
    await expect(readText(altered, 'a.mtx.gz')).rejects.toThrow(/damaged/);
    await expect(readText(gzipSync(bytes).subarray(0, 99_999), 'a.mtx.gz')).rejects.toThrow(
      /cut short/,
    );
  });

  test('what is written reads back to the bit', async () => {
    const value = fc.double({ min: -1e150, max: 1e150, noNaN: true }).filter(Boolean);
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(value, value), { minLength: 1 }), async (rows) => {
        const columns = [0, 1].map((at) => Float64Array.from(rows, (row) => row[at]));
        const output = { format: 'mtx', rows: rows.length, columns: columns.map(() => ({})) };
        const text = Array.from(tableBytes(output, columns), (bytes) =>
          Buffer.from(bytes).toString(),
        ).join('');
        expect(await rowsIn(text)).toEqual(rows.map((row) => [...row]));
      }),
    );
  });

  test('a damaged file is read or refused, and nothing else', async () => {
    const edit = fc.tuple(
      fc.nat(clean.length),
      fc.nat(4),
      fc.constantFrom('', '\n', '9', '-', ' ', ',', 'e', '%', '\0', '"'),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(edit, { maxLength: 4 }), async (edits) => {
        const text = edits.reduce(
          (old, [at, cut, put]) => old.slice(0, at) + put + old.slice(at + cut),
          clean,
        );
        const outcome = await readText(text).catch((error) => error);
        expect(outcome.name === 'InputError' || outcome.matrix.values.every(Number.isFinite)).toBe(
          true,
        );
      }),
      { numRuns: 1000 },
    );
  });
});

describe('tables', () => {
  const MATRIX = parseRows('4.5 -1 0 0 0 / -2 5 -1.5 0 0 / 0 -3 6 1 0 / 0 0 2 7 3 / 0 0 0 1 8');
  const BODY = ['0,4.5,-1,1', '-2,5,-1.5,2', '-3,6,1,3', '2,7,3,4', '1,8,0,5'];
  const rearranged = (order) => BODY.map((line) => order.map((at) => line.split(',')[at]).join());
  test.each([
    ['named', ['lower,diagonal,upper,rhs', ...BODY]],
    ['as textbooks name them', ['a,b,c,d', ...BODY]],
    ["by LAPACK's names, in another order", ['B,D,DU,DL', ...rearranged([3, 1, 2, 0])]],
    ['with no headings', BODY],
    [
      'beside a coordinate',
      ['r,lower,diag,upper,source', ...BODY.map((line, i) => `${i / 10},${line}`)],
    ],
    ['beside another', ['y,a,b,c,r', ...BODY.map((line, i) => `${i / 10},${line}`)]],
    ['as pandas writes an array', [',0,1,2,3', ...BODY.map((line, i) => `${i},${line}`)]],
    [
      'as R writes a table',
      ['"a" "b" "c" "d"', ...BODY.map((line, i) => `"${i + 1}" ${line.replaceAll(',', ' ')}`)],
    ],
    [
      'with a title, units and blank corners',
      [
        'Rod 7',
        '',
        'Sub-diagonal (a),Main diagonal,Super-diagonal,Right side',
        ',4.5,-1,1',
        ...BODY.slice(1, 4),
        '1,8,,5',
      ],
    ],
    ['with an index column', [',lower,diag,upper,b', ...BODY.map((line, i) => `${i},${line}`)]],
    [
      'with both short diagonals from the top',
      ['dl,d,du,b', '-2,4.5,-1,1', '-3,5,-1.5,2', '2,6,1,3', '1,7,3,4', ',8,,5'],
    ],
    [
      'with semicolons and decimal commas',
      [
        'lower;diagonal;upper;rhs',
        ...BODY.map((line) => line.replaceAll(',', ';').replaceAll('.', ',')),
      ],
    ],
  ])('diagonals %s', async (_, lines) => {
    const { matrix, rightSide } = await readText(lines.join('\n'), 'a.csv');
    expect([rowsOf(matrix), [...rightSide]]).toEqual([MATRIX, [1, 2, 3, 4, 5]]);
  });

  test('constant diagonals may fill their corners, and b is optional', async () => {
    const { matrix, rightSide, notes } = await readText(
      `lower,diagonal,upper\n${'-1,2,-1\n'.repeat(3)}`,
      'a.csv',
    );
    expect([rowsOf(matrix), rightSide, notes.length]).toEqual([
      parseRows('2 -1 0 / -1 2 -1 / 0 -1 2'),
      undefined,
      1,
    ]);
  });

  test('a right-hand side is taken as it stands, less any row numbers', async () => {
    const vectors = (text) => rowsIn(text, 'b.csv', {}, true);
    expect(await vectors(BODY.join('\n'))).toEqual(BODY.map((line) => line.split(',').map(Number)));
    for (const text of [',0\n0,7\n1,8\n', 'node,load\n1,7\n2,8\n'])
      expect(await vectors(text)).toEqual([[7], [8]]);
  });

  test('a square table is a matrix, and one column a vector', async () => {
    expect(await rowsIn(MATRIX.join('\n'), 'a.csv')).toEqual(MATRIX);
    expect(await rowsIn('load\n1.5\n0\n2\n', 'b.csv')).toEqual([[1.5], [0], [2]]);
  });

  test.each([
    ['a,b,c\n1,2,3\n4,5,6\n0,7,0', /line 2: the first row has no lower entry/],
    ['a,b,c\n0,2,3\n4,,6\n1,7,0', /line 3: a value is missing/],
    ['0,2,1\n1,2,1\n1,2,0', /unclear/],
    ['sub2,sub1,diag,super1,super2\n0,0,4,1,1', /both "sub2" and "sub1" could be the lower/],
    ['a,b,c,rhs1,rhs2\n0,4,0,1,1', /could be the right-hand side/],
    ['a,b,c,heat\n0,4,0,1', /unclear what the column "heat" is/],
    [['0,1,2,3', ...BODY].join('\n'), /headings that pandas writes/],
    ['1,1,2.5\n2,1,3\n2,2,4\n3,3,1', /unclear/],
  ])('%j is refused', async (text, reason) => {
    await expect(readText(text, 'a.csv')).rejects.toThrow(reason);
  });
});

test('a matrix is told from a landscape by its name, banner or headings', () => {
  const looks = (name, text) => looksLikeMatrix(name, Buffer.from(text));
  expect([
    looks('A.MTX.gz', ''),
    looks('a.txt', market('array real general')),
    looks('a.csv', 'sub,diag,super\n'),
  ]).toEqual([true, true, true]);
  expect([looks('a.csv', 'x,y,z\n1,2,3'), looks('a.txt', '1 2 3\n4 5 6')]).toEqual([false, false]);
});

test('test systems are named with their order, and a slip is explained', async () => {
  const { structure } = await generateMatrix('generated:poisson-3d:1e3');
  expect(structure).toMatchObject({
    rows: 1000,
    nonzeros: 7000 - 600,
    symmetric: true,
    bandwidth: 100,
  });
  await expect(generateMatrix('generated:poisson:100')).rejects.toThrow(
    /one of tridiagonal, dense/,
  );
  await expect(generateMatrix('generated:dense:100000')).rejects.toThrow(/above the limit/);
});
