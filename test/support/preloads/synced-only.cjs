// Loaded before the server. Copies each file of the database to SYNCED_DIR at the moment it is synced, so that folder
// holds what a power cut would leave: nothing that was only written.
const fs = process.getBuiltinModule('node:fs');
const { dirname } = process.getBuiltinModule('node:path');

const { DATA_DIR, SYNCED_DIR } = process.env;
const { openSync, fsyncSync } = fs;
const paths = new Map();

fs.openSync = (path, ...rest) => {
  const fd = openSync(path, ...rest);
  paths.set(fd, String(path));
  return fd;
};
fs.fsyncSync = (fd) => {
  fsyncSync(fd);
  const path = paths.get(fd);
  if (!path.startsWith(DATA_DIR) || !fs.fstatSync(fd).isFile()) return;
  const copy = SYNCED_DIR + path.slice(DATA_DIR.length);
  fs.mkdirSync(dirname(copy), { recursive: true });
  fs.copyFileSync(path, `${SYNCED_DIR}/copying`);
  fs.renameSync(`${SYNCED_DIR}/copying`, copy);
};
process.getBuiltinModule('node:module').syncBuiltinESMExports();
