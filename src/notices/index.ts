import type { Platform } from '../platform/platform.ts';
import { type Channel, mailChannel } from './channel.ts';
import { deliver } from './deliver.ts';
import { journalFollower } from './follow.ts';
import { remind, remindOfShortHolds } from './reminders.ts';
import { organiserRoutes, visitorRoutes } from './routes.ts';

/** `portal` is one more way to deliver notices, beside mail and the app itself. */
export function installNotices(platform: Platform, portal: Channel | null = null): void {
  const { jobs, clock, settings, mailer } = platform;
  const channels = [mailChannel(settings, mailer), portal].filter((channel) => channel !== null);

  visitorRoutes(platform);
  organiserRoutes(platform, channels, mailer);
  jobs.follow(journalFollower(channels, clock));
  jobs.every('reminders', 5000, () => remind(platform, channels));
  jobs.every('short holds', 500, () => remindOfShortHolds(platform, channels));
  for (const channel of channels) jobs.every(`notices by ${channel.name}`, 500, () => deliver(platform, channel));
}
