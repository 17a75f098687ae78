import type { Platform } from '../platform.ts';

export function installOperations({ server }: Platform): void {
  server.get('/healthz', () => ({ status: 'ok' }));
}
