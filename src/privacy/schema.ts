import type { Migration } from '../platform/database/migrate.ts';

export const privacySchema: Migration = { name: 'privacy', sql: '' };
