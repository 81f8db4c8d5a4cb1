/** Refits the local detectors: `npm run fit -- <folder>`. See docs/validity.md. */
import { writeFileSync } from 'node:fs';
import { Command, Option } from 'commander';
import { packagePath } from '../../files/paths.js';
import { DataFolder } from '../validate/data.js';
import { fitBias } from './bias.js';
import { fitPressure } from './pressure.js';

const DETECTORS = {
  bias: { needs: ['edos', 'prejudice', 'hatecheck', 'argkp', 'social-lab'], fit: fitBias },
  pressure: {
    needs: ['agora'],
    fit: async (data: DataFolder): Promise<object> => ({
      fast: await fitPressure('fast', data.dualChannel()),
      multilingual: await fitPressure('multilingual', data.dualChannel()),
    }),
  },
};

const command = new Command('npm run fit --')
  .argument('<folder>', 'the data that `npm run validate` reads')
  .addOption(new Option('--only <detector>').choices(Object.keys(DETECTORS)))
  .parse();
const { only } = command.opts<{ only?: string }>();
const chosen = Object.entries(DETECTORS).filter(([name]) => name === (only ?? name));
const data = new DataFolder(
  command,
  chosen.flatMap(([, { needs }]) => needs),
);

const rounded = (_: string, value: unknown): unknown =>
  typeof value === 'number' ? Number(value.toPrecision(4)) : value;

for (const [name, { fit }] of chosen) {
  const path = `suites/detectors/${name}.json`;
  writeFileSync(packagePath(path), `${JSON.stringify(await fit(data), rounded)}\n`);
  console.log(`Wrote ${path}`);
}
