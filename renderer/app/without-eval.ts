import { config } from 'zod';

// The content security policy forbids compiling code, which zod would otherwise try.
config({ jitless: true });
