import type { Platform } from '../platform/platform.ts';

export type Seats = object;

export function installSeats(_platform: Platform): Seats {
  return {};
}
