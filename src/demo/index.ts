import { Empty } from '../contract/common.ts';
import { Demo } from '../contract/demo.ts';
import { installationAdmin } from '../platform/http/access.ts';
import type { Platform } from '../platform/platform.ts';
import type { Seats } from '../seats/index.ts';
import { fillWithDemo } from './load-demo.ts';

export function installDemo(platform: Platform, seats: Seats): void {
  platform.api.post(
    '/demo',
    {
      summary: 'Fill an empty installation with sample data',
      access: installationAdmin,
      body: Empty,
      returns: Demo,
      status: 201,
    },
    ({ act }) => fillWithDemo(platform, seats, act),
  );
}
