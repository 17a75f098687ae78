export default {
  title: 'Messages',
  none: 'No messages yet',
  noneHint: 'Confirmations, reminders and news from organisers will appear here, whether or not you have e-mail.',
  fresh: 'New',
  feed: {
    title: 'Your bookings in your calendar',
    hint: 'Subscribe to a private link, and your calendar keeps itself up to date.',
    notOnKiosk: 'A calendar link is not given on a shared computer. Sign in on your own device to get one.',
    open: 'Get a link',
    shownOnce: 'The link is shown once. Anyone who has it can see your bookings.',
    subscribe: 'Add to calendar',
    since: 'Your link is on. It was made on {{date}}',
    replace: 'Get a new link',
    revoke: 'Switch the link off',
    revoked: 'The link is switched off',
    warning: 'Calendars that use the present link will stop updating.',
  },
};
