export default {
  title: 'My data',
  description: 'What you have agreed to, and a copy of what is kept about you.',
  downloadData: 'Download my data',
  noConsents: 'You have given no consents',
  noConsentsHint: 'When an event asks for one at booking, it appears here.',
  given: {
    online: 'Given online on {{time}}',
    paper: 'Given on paper, noted by staff on {{time}}',
  },
  withdrawnAt: 'Withdrawn on {{time}}',
  consentText: 'The text you agreed to',
  withdraw: 'Withdraw consent',
  withdrawQuestion: 'Withdraw your consent?',
  withdrawHint:
    'Your coming bookings for “{{event}}” will be cancelled and your data for it erased. This cannot be undone. If you have paid, agree on a refund first: afterwards the organiser cannot contact you.',
  outsiderHint: 'If you have nothing at other events, your account is erased too.',
  withdrawAndErase: 'Withdraw and erase',
  withdrawn: 'Your consent is withdrawn and the data erased',
  gone: 'Your data is erased',
  goneHint: 'Your bookings are cancelled and you are signed out.',
  eraseAll: 'To have everything about you erased, ask the organiser or the administrator of this site.',
};
