import type { Platform } from '../platform/platform.ts';

export function installReports(_platform: Platform): void {}
