import { Command, Option } from 'commander';
import type { z } from 'zod';
import { deviceChoices } from '#engine/device.ts';
import {
  flagOf,
  readOptionsFor,
  readOptionsSchema,
  weatherOptionsSchema,
} from '#engine/models/origin.ts';
import { fieldsOf, formatField } from '#engine/studies/fields.ts';
import { migration } from '#engine/studies/migration/study.ts';
import { studies } from '#engine/studies/registry.ts';
import { subjectOf } from '#engine/studies/study.ts';
import { version } from '../version.ts';
import type { RunFlags } from './run.ts';

/** The commands and their flags. Each loads its code only when called, so that `--help` is quick. */
export function program(catchSignals: () => AbortSignal): Command {
  const root = new Command('fieldbench')
    .description('A workbench for GPU simulation')
    .version(version)
    .exitOverride();

  for (const study of studies) {
    const files = Object.entries(study.outputs).map(
      ([name, holds]) => `  ${name.padEnd(17)}${holds}`,
    );
    const command = root.command(study.id).description(study.description);
    const subject = subjectOf(study);
    for (const [name, { flag, kind, description }] of Object.entries(study.inputs)) {
      if (flag)
        command.optionsGroup('Further inputs:').option(`${flagOf(name)} <file>`, description);
      else if (kind === 'weather') command.argument(`<${name}...>`, description);
      else command.argument(name === subject.name ? `<${name}>` : `[${name}]`, description);
    }
    addFields(command.optionsGroup('Parameters:'), study.parameters);
    const reading = readOptionsFor(subject.kind);
    if (reading) addFields(command.optionsGroup('Reading the input:'), reading);
    addRunFlags(command.optionsGroup('Running:'))
      .addHelpText('after', `\nIt writes summary.json, preview.png and:\n${files.join('\n')}`)
      .action(async () =>
        (await import('./run.ts')).runStudy(study, command.args, command.opts(), catchSignals()),
      );
  }

  addRunFlags(root.command('run'))
    .description("Run a study file, or a project's study with its saved parameters")
    .argument('<file>', 'a .study.json file or a project')
    .argument('[study]', 'the name or number of the study, where the project has several')
    .action(async (file: string, study: string | undefined, flags: RunFlags) =>
      (await import('./run.ts')).runFile(file, study, flags, catchSignals()),
    );

  addFields(root.command('inspect'), readOptionsSchema)
    .description('Describe a file, or the weather in several')
    .argument('<file...>')
    .option('--json', 'print JSON')
    .action(async (files: string[], flags: Record<string, string>) =>
      (await import('./inspect.ts')).inspect(files, flags),
    );

  const convert = root
    .command('convert')
    .description('Write a mesh as a CalculiX deck or as VTU, or weather as NetCDF')
    .usage('[options] <input...> <output>')
    .argument(
      '<input>',
      'a deck, a Gmsh or VTU mesh, weather files, or a .study.json file of fem, meshfree or migrate',
    )
    .argument('<output...>', 'a .inp, .vtu or .nc file')
    .action(async () => {
      const [inputs, [output]] = [convert.args.slice(0, -1), convert.args.slice(-1)];
      if (!/\.nc$/i.test(output))
        return (await import('./convert.ts')).convert(inputs, output, convert.opts());
      const { convertWeather } = await import('./convert-weather.ts');
      return convertWeather(inputs, output, convert.opts(), catchSignals());
    });
  addFields(
    convert.optionsGroup('For weather files:'),
    weatherOptionsSchema.extend({ edits: migration.parameters.shape.edits }),
  );

  root
    .command('history')
    .description("List a project's runs, the oldest first")
    .argument('<project>')
    .option('--json', 'print JSON')
    .action(async (project: string, flags: { json?: true }) =>
      (await import('./history.ts')).history(project, flags),
    );

  root
    .command('export')
    .description('Write the files of a finished run')
    .argument('<project>')
    .argument('<run>', 'its id in the history')
    .requiredOption('--out <dir>', 'the folder for the files')
    .action(async (project: string, run: string, { out }: { out: string }) =>
      (await import('./history.ts')).exportRun(project, run, out, catchSignals()),
    );

  root
    .command('devices')
    .description('List the devices that studies can run on')
    .option('--json', 'print JSON')
    .action(async (flags: { json?: true }) => (await import('./devices.ts')).devices(flags));

  root
    .command('examples')
    .description('Write an example input and a study file for each study')
    .option('--out <dir>', 'the folder for the files', 'examples')
    .action(async ({ out }: { out: string }) => (await import('./examples.ts')).writeExamples(out));

  root
    .command('serve')
    .description('Serve the workbench to a browser on this machine')
    .argument('[project]', 'a project file, created if need be (default: your own)')
    .option('--port <number>', 'the loopback port (default: any free one)')
    .option('--open', 'open it in your browser')
    .option('--example', 'give an empty project the example')
    .action(async (project: string | undefined, flags: object) =>
      (await import('./serve.ts')).serveUntilStopped(project, flags, catchSignals()),
    );

  return root;
}

function addFields(command: Command, schema: z.ZodObject): Command {
  for (const field of fieldsOf(schema)) {
    const value = field.kind === 'choice' ? field.choices.join('|') : field.kind;
    const standard = field.default === undefined ? '' : ` (default: ${formatField(field.default)})`;
    const isSwitch = value === 'no|yes';
    const flags = `${flagOf(field.key)} ${isSwitch ? `[${value}]` : `<${value}>`}`;
    const option = new Option(flags, field.description + standard);
    command.addOption(isSwitch ? option.preset('yes') : option);
  }
  return command;
}

function addRunFlags(command: Command): Command {
  const device = new Option(
    '--device <device>',
    'auto takes a hardware GPU, else the CPU; gpu takes any adapter',
  );
  return command
    .option(
      '--out <dir>',
      'the folder for the results (default: a new one, unless a project keeps them)',
    )
    .addOption(device.choices(deviceChoices).default('auto'))
    .option('--project <file>', 'record the run in this project, created if need be');
}
