import { hashOf } from '../ids.ts';
import { Refusal } from '../refusal.ts';

/** A digest of what an import will do. Given a preview's, it refuses to go on if the two differ. */
export function checkedStamp(effects: unknown, previewed: string | undefined): string {
  const stamp = hashOf(JSON.stringify(effects)).slice(0, 32);
  if (previewed === undefined || previewed === stamp) return stamp;
  throw new Refusal('stale', {
    reason: 'preview_changed',
    detail: 'The file would do something other than its preview said. Nothing was saved.',
  });
}
