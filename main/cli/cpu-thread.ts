import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { runTwin } from '#engine/cpu/twins.ts';

if (parentPort) expose(runTwin, nodeEndpoint(parentPort));
