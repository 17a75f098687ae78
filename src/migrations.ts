import { catalogueSchema } from './catalogue/schema.ts';
import { deskSchema } from './desk/schema.ts';
import { integrationsSchema } from './integrations/schema.ts';
import { noticesSchema } from './notices/schema.ts';
import { paymentsSchema } from './payments/schema.ts';
import { peopleSchema } from './people/schema.ts';
import type { Migration } from './platform/database/migrate.ts';
import { platformSchema } from './platform/schema.ts';
import { privacySchema } from './privacy/schema.ts';
import { seatsSchema } from './seats/schema.ts';

/** In the order they are applied. */
export const MIGRATIONS: readonly Migration[] = [
  platformSchema,
  peopleSchema,
  catalogueSchema,
  seatsSchema,
  paymentsSchema,
  noticesSchema,
  integrationsSchema,
  deskSchema,
  privacySchema,
];
