import type { Platform } from '../platform/platform.ts';
import type { Seats } from '../seats/index.ts';
import { providerConnector } from './providers/connect.ts';
import { reconcileAttempts, reconcileRefunds } from './reconcile.ts';
import { paymentRoutes } from './routes.ts';

const RECONCILE_EVERY_MS = 2000;

export function installPayments(platform: Platform, seats: Seats): void {
  const till = { ...platform, seats, connect: providerConnector(platform.settings) };
  paymentRoutes(platform.api, till);
  platform.jobs.every('payments', RECONCILE_EVERY_MS, () => reconcileAttempts(till));
  platform.jobs.every('refunds', RECONCILE_EVERY_MS, () => reconcileRefunds(till));
}
