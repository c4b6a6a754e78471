import { expose } from 'comlink';
import { threadCalls } from '#engine/cpu/thread-calls.ts';

expose(threadCalls);
