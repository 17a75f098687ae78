import type { Migration } from '../platform/database/migrate.ts';

export const paymentsSchema: Migration = { name: 'payments', sql: '' };
