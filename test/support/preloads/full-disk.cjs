// Loaded before the server. Once the file FULL_WHEN exists, writes to files fail as they do on a full disk.
const fs = process.getBuiltinModule('node:fs');

const { writeSync } = fs;

fs.writeSync = (fd, ...rest) => {
  if (fs.existsSync(process.env.FULL_WHEN) && fs.fstatSync(fd).isFile()) {
    throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
  }
  return writeSync(fd, ...rest);
};
process.getBuiltinModule('node:module').syncBuiltinESMExports();
