import type { Platform } from '../platform/platform.ts';

export async function installReference(_platform: Platform): Promise<void> {}
