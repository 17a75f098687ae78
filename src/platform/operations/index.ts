import { readBackupPlan, scheduleBackups } from '../backup/nightly.ts';
import { scheduleUpkeep } from '../embedded/upkeep.ts';
import type { Platform } from '../platform.ts';
import { closeConnectionsOnceIdle } from './closing.ts';
import { installHealth } from './health.ts';

export function installOperations(platform: Platform): void {
  const { settings, server, database, jobs } = platform;
  const backupPlan = readBackupPlan(settings);
  scheduleBackups(platform, backupPlan);
  if (database.engine.kind === 'embedded') scheduleUpkeep(jobs, database.pool);
  closeConnectionsOnceIdle(server);
  installHealth(platform);
}
