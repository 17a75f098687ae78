import type { Platform } from '../platform/platform.ts';
import type { Seats } from '../seats/index.ts';
import { disruptionRoutes } from './disruption/routes.ts';
import { fileRoutes } from './files/routes.ts';
import { planningRoutes } from './planning/routes.ts';

export { importPeople } from './files/import-people.ts';
export { importSchedule } from './files/import-schedule.ts';

export function installSchedule(platform: Platform, seats: Seats): void {
  fileRoutes(platform, seats);
  planningRoutes(platform, seats);
  disruptionRoutes(platform, seats);
}
