export default {
  headings: {
    id: 'Record',
    subject: 'Person (id)',
    extent: 'Data destroyed',
    event: 'Event',
    reason: 'Reason',
    system: 'System',
    actor: 'Done by',
    requestedAt: 'Requested (UTC)',
    finishedAt: 'Destroyed (UTC)',
  },
  person:
    'Name, personnel number, contacts, department, sign-in details, consents, booking details, messages, task notes',
  event: 'For this event: booking details, contacts given, comments, answers, waitlist entries, messages, task notes',
  contact: 'Name, phone and id received from a hold source; task notes',
  request: 'Request',
  withdrawal: 'Consent withdrawn, or erased by the person',
  retention: 'Retention period ended',
};
