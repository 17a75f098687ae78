import type { Platform } from '../platform/platform.ts';
import type { Seats } from '../seats/index.ts';
import { disruptionRoutes } from './absences/routes.ts';
import { fileRoutes } from './files/routes.ts';
import { planningRoutes } from './calendar/routes.ts';

export { importSchedule } from './files/import-schedule.ts';

export function installPlanning(platform: Platform, seats: Seats): void {
  fileRoutes(platform, seats);
  planningRoutes(platform, seats);
  disruptionRoutes(platform, seats);
}
