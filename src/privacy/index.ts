import type { Platform } from '../platform/platform.ts';
import type { Seats } from '../seats/index.ts';
import { finishErasures } from './erase.ts';
import { copyErasuresToFile } from './erasure-log.ts';
import { applyRetention } from './retention.ts';
import { privacyRoutes } from './routes.ts';

export function installPrivacy(platform: Platform, seats: Seats): void {
  const { jobs } = platform;
  privacyRoutes(platform, seats);
  jobs.every('retention', 600_000, () => applyRetention(platform, seats));
  jobs.every('erasures', 10_000, () => finishErasures(platform, seats));
  jobs.every('erasure log', 300_000, () => copyErasuresToFile(platform));
}
