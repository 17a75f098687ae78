import type { Platform } from '../platform.ts';

export function installOperations(_platform: Platform): void {}
