import type { Migration } from '../platform/database/migrate.ts';

export const noticesSchema: Migration = { name: 'notices', sql: '' };
