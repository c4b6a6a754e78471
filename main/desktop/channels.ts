export const CHANNEL = { call: 'call', command: 'command', openProject: 'open-project' };
