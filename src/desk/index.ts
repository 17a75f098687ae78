import type { Platform } from '../platform/platform.ts';

export function installDesk(_platform: Platform): void {}
