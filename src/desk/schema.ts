import type { Migration } from '../platform/database/migrate.ts';

export const deskSchema: Migration = { name: 'desk', sql: '' };
