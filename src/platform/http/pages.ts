import type { Platform } from '../platform.ts';

export async function installPages(_platform: Platform): Promise<void> {}
