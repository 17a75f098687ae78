import type { Selectable } from 'kysely';
import type { ErasureReason } from '../contract/privacy.ts';
import type { Tables } from '../platform/database/tables.ts';

export type StoredErasure = Selectable<Tables['erasures']>;

declare module '../platform/database/tables.ts' {
  interface Tables {
    erasures: {
      id: string;
      subjectId: string;
      eventId: string | null;
      sourceId: string | null;
      reason: ErasureReason;
      actorId: string | null;
      requestedAt: Date;
      finishedAt: Date | null;
    };
  }
}
