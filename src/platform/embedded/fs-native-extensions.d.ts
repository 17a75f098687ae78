declare module 'fs-native-extensions' {
  /** Takes the kernel's exclusive lock on an open file. It lasts until the file is closed or the process ends. */
  export function tryLock(fd: number): boolean;
}
