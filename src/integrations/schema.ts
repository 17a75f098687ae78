import type { Migration } from '../platform/database/migrate.ts';

export const integrationsSchema: Migration = { name: 'integrations', sql: '' };
