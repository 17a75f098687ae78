import type { Platform } from '../platform/platform.ts';

export function installPeople(_platform: Platform): void {}
