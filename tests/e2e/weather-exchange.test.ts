import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { readModel } from '#main/store/input-files.ts';
import { launchBrowser } from '../support/browser.ts';
import { temporaryFolder } from '../support/command.ts';
import { hasEccodes, message, writeByEccodes } from '../support/eccodes.ts';
import { drop, exported, openWorkbench, STILL_MAP } from '../support/workbench.ts';

const browser = await launchBrowser({ webgpu: false });
afterAll(() => browser.close());

test.skipIf(!hasEccodes)(
  'GRIB and tracks are dropped, and the weather leaves as NetCDF',
  async () => {
    const folder = temporaryFolder();
    const at = (name) => join(folder, name);
    const { wind } = writeByEccodes({
      wind: [0, 6].flatMap((step) =>
        ['u', 'v'].map((shortName) => message(2, { shortName, step })),
      ),
    });
    writeFileSync(at('gulls.csv'), 'timestamp,location-long,location-lat\n2019-09-01 03:00,5,50\n');
    const { page, faults } = await openWorkbench(browser, at('a.fieldbench'), STILL_MAP);
    const tree = page.getByRole('tree', { name: 'Project' });

    await drop(page, wind);
    await tree.getByRole('treeitem', { name: 'Bird migration', selected: true }).waitFor();
    await drop(page, at('gulls.csv'));
    await tree.getByRole('treeitem', { name: 'gulls', selected: false }).waitFor();

    const { name, bytes } = await exported(page, 'NetCDF of the weather');
    writeFileSync(at(name), bytes);
    const [source, copy] = await Promise.all([wind, at(name)].map((path) => readModel(path, {})));
    expect([name, copy.times]).toEqual(['wind.nc', source.times]);
    expect(await copy.frame('v', 1)).toEqual(await source.frame('v', 1));
    expect(faults).toEqual([]);
  },
);
