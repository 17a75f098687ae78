import type { Platform } from '../platform/platform.ts';

export function installNotices(_platform: Platform): void {}
