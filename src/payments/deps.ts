import type { Platform } from '../platform/platform.ts';
import type { Seats } from '../seats/index.ts';
import type { Connect } from './providers/connect.ts';

/** What the use cases of this folder work with. */
export interface PaymentDeps extends Pick<Platform, 'db' | 'database' | 'clock' | 'log' | 'settings' | 'key' | 'jobs'> {
  seats: Seats;
  connect: Connect;
  /** Whether a provider may be asked about one more payment that we do not know. */
  mayLookUp: () => boolean;
}
