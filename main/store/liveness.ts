import { hostname } from 'node:os';

/** A page that closes mid-run leaves its server alive, so a run must also keep up a heartbeat. */
const SILENCE_MS = 20_000;
export const DAY_MS = 86_400_000;

export interface Owner {
  host: string | null;
  process: number | null;
  heartbeat: number | null;
}

export function thisOwner(): Owner {
  return { host: hostname(), process: process.pid, heartbeat: Date.now() };
}

export function isSilent({ heartbeat }: Owner, milliseconds = SILENCE_MS): boolean {
  return Date.now() - (heartbeat ?? 0) > milliseconds;
}

export function hasExited(owner: Owner): boolean {
  if (owner.host !== hostname() || owner.process === null) return false;
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(owner.process, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
