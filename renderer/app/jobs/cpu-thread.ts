import { expose } from 'comlink';
import { runTwin } from '#engine/cpu/twins.ts';

expose(runTwin);
