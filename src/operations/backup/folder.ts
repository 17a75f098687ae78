import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';

export const BEFORE_UPGRADE = '-before-upgrade';

const NAME = /^slotkeeper-(\d{4})(\d\d)(\d\dT\d\d)(\d\d)(\d\dZ)(.*)\.backup$/;

export interface BackupFile {
  name: string;
  bytes: number;
  createdAt: Date;
}

export function nameFor(now: Date, ending = ''): string {
  return `slotkeeper-${now.toISOString().replace(/[-:]|\.\d+/g, '')}${ending}.backup`;
}

/**
 * The nightly files, or those with this ending, newest first. Whatever else is in the folder is the operator's.
 * A file dated in the future was made by a wrong clock, and comes last so that it never passes for a fresh one.
 */
export async function listBackups(folder: string, now: Date, ending = ''): Promise<BackupFile[]> {
  const names = (await readdir(folder).catch(() => [])).filter((name) => NAME.exec(name)?.[6] === ending);
  const files = await Promise.all(
    names
      .sort()
      .reverse()
      .map(async (name) => {
        const { size } = await stat(join(folder, name));
        // The file's own time would change when the folder is copied.
        return { name, bytes: size, createdAt: new Date(name.replace(NAME, '$1-$2-$3:$4:$5')) };
      }),
  );
  return files.sort((a, b) => Number(a.createdAt > now) - Number(b.createdAt > now));
}
