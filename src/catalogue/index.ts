import type { Platform } from '../platform/platform.ts';

export function installCatalogue(_platform: Platform): void {}
