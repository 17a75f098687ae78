// Loaded before the server. Once the file FULL_WHEN exists, writes to files fail as they do on a full disk.
// With OVERWRITES_FIT, only those that make a file longer do.
const fs = process.getBuiltinModule('node:fs');

const { writeSync } = fs;

function needsRoom(stats, _bytes, _offset, length, position) {
  return stats.isFile() && !(process.env.OVERWRITES_FIT && position + length <= stats.size);
}

fs.writeSync = (fd, ...rest) => {
  if (fs.existsSync(process.env.FULL_WHEN) && needsRoom(fs.fstatSync(fd), ...rest)) {
    throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
  }
  return writeSync(fd, ...rest);
};
process.getBuiltinModule('node:module').syncBuiltinESMExports();
