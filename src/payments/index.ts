import type { Platform } from '../platform/platform.ts';
import type { Seats } from '../seats/index.ts';
import { providerConnector } from './providers/connect.ts';
import { reconcileAttempts, reconcileRefunds } from './reconcile.ts';
import { paymentRoutes } from './routes.ts';

const RECONCILE_EVERY_MS = 2000;

export function installPayments(platform: Platform, seats: Seats): void {
  const deps = { ...platform, seats, connect: providerConnector(platform) };
  paymentRoutes(platform.api, deps);
  platform.jobs.every('payments', RECONCILE_EVERY_MS, () => reconcileAttempts(deps));
  platform.jobs.every('refunds', RECONCILE_EVERY_MS, () => reconcileRefunds(deps));
}
