import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { threadCalls } from '#engine/cpu/thread-calls.ts';

if (parentPort) expose(threadCalls, nodeEndpoint(parentPort));
