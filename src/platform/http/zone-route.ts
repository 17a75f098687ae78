import { z } from 'zod';
import { TimeZone } from '../../contract/common.ts';
import { offsetsOf } from '../zones.ts';
import { anyone } from './access.ts';
import type { Api } from './api.ts';

const YEAR_MS = 365 * 86_400_000;
/** Either side of today. Beyond that a page goes by its browser's own rules. */
const YEARS_GIVEN = 10;

const Offsets = z.object({
  from: z.number().describe('This and all the rest are milliseconds; instants count from 1970.'),
  until: z.number(),
  changes: z.array(z.number()).describe('When the clocks change between those two instants.'),
  offsets: z.array(z.number()).describe('How far they are ahead of UTC before each change, and after the last.'),
});

/** A browser's zone rules may be older or newer than ours, and a page must show the time that the server means. */
export function zoneRoute(api: Api): void {
  api.get(
    '/zone-offsets',
    {
      summary: "Read a time zone's offsets from UTC, as this installation knows them",
      access: anyone,
      query: z.object({ timeZone: TimeZone }),
      returns: Offsets,
    },
    ({ query, act, reply }) => {
      const from = act.now.getTime() - YEARS_GIVEN * YEAR_MS;
      const until = act.now.getTime() + YEARS_GIVEN * YEAR_MS;
      const { changes, offsets } = offsetsOf(query.timeZone);
      const [first, last] = [from, until].map((end) => changes.filter((change) => change <= end).length);
      reply.header('cache-control', 'max-age=3600');
      return { from, until, changes: changes.slice(first, last), offsets: offsets.slice(first, last! + 1) };
    },
  );
}
