import type { Platform } from '../platform/platform.ts';
import type { Seats } from '../seats/index.ts';

export function installPayments(_platform: Platform, _seats: Seats): void {}
