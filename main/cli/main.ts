import { CommanderError } from 'commander';
import { InputError, messageOf } from '#engine/errors.ts';
import { program } from './program.ts';

const EXIT = { done: 0, failed: 1, badInput: 2, cancelled: 130 };

const interruption = new AbortController();

/** For commands that have something to clean up. The others just end on a signal. */
function catchSignals(): AbortSignal {
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => interruption.abort());
  return interruption.signal;
}

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', () => process.exit(EXIT.done));

async function main(): Promise<number> {
  try {
    await program(catchSignals).parseAsync();
    return EXIT.done;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
    if (interruption.signal.aborted) {
      console.error('Cancelled.');
      return EXIT.cancelled;
    }
    console.error(`error: ${messageOf(error)}`);
    return error instanceof InputError ? EXIT.badInput : EXIT.failed;
  }
}

// Dawn keeps the event loop alive, so exit by hand once the output has drained.
void main().then((status) => process.stdout.write('', () => process.exit(status)));
