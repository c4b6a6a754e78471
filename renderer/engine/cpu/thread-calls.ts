import { workShift } from './shift.ts';
import { runTwin } from './twins.ts';

/** What a thread of the CPU device exposes. */
export const threadCalls = { runTwin, workShift };
