import { fsyncSync } from 'node:fs';
import { NodeFS } from '@electric-sql/pglite/nodefs';

/** The part of Emscripten's file system that PGlite's types leave out. */
interface HostFiles {
  NODEFS: {
    stream_ops: { fsync?: (stream: { nfd: number; node: { mode: number } }) => number };
    /** Turns the host's error into an errno for PostgreSQL. */
    tryFSOperation: (operation: () => void) => void;
  };
  FS: { isDir: (mode: number) => boolean };
}

/** As shipped, PGlite answers PostgreSQL's `fsync` without doing anything, and a power cut loses what was committed. */
export class SyncedFS extends NodeFS {
  override async init(...args: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...args);
    const preRun = [...(emscriptenOpts.preRun ?? []), (module: unknown) => passSyncToHost(module as HostFiles)];
    return { emscriptenOpts: { ...emscriptenOpts, preRun } };
  }
}

function passSyncToHost({ NODEFS, FS }: HostFiles): void {
  NODEFS.stream_ops.fsync = ({ nfd, node }) => {
    const hostCannot = process.platform === 'win32' && FS.isDir(node.mode);
    if (!hostCannot) NODEFS.tryFSOperation(() => fsyncSync(nfd));
    return 0;
  };
}
