// `npm start`: installs and builds if need be, then is `slotkeeper serve`.
await import('./build.js');

// npm passes a stop signal only to the shell between it and us, which dies and would leave the server running.
const shell = process.ppid;
setInterval(() => process.ppid !== shell && process.kill(process.pid, 'SIGTERM'), 200).unref();

process.argv.splice(2, 0, 'serve');
await import('../dist/cli.js');
