import { z } from 'zod';
import { Empty } from '../contract/common.ts';
import { Demo } from '../contract/demo.ts';
import { installationAdmin } from '../platform/http/access.ts';
import { Nothing } from '../platform/http/repeats.ts';
import type { Platform } from '../platform/platform.ts';
import type { Seats } from '../seats/index.ts';
import { fillWithDemo, reissueDemoCodes } from './load-demo.ts';

export function installDemo(platform: Platform, seats: Seats): void {
  platform.api.post(
    '/demo',
    {
      summary: 'Fill an empty installation with sample data',
      access: installationAdmin,
      body: Empty,
      returns: Demo,
      status: 201,
      // Only the last of its many transactions returns codes.
      keeps: z.object({ codes: z.array(Nothing) }),
      reissue: ({ tx, act, issuedAt }) => reissueDemoCodes(tx, act, issuedAt),
    },
    ({ act }) => fillWithDemo(platform, seats, act),
  );
}
