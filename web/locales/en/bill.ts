export default {
  lines: {
    price: 'Price',
    lateJoin: 'Meetings before you joined',
    staff: 'Discount',
    goodwill: 'Reduction by the organiser',
    paid: 'Paid',
    carriedIn: 'Carried over from an earlier booking',
    carriedOut: 'Carried over to another booking',
    refunded: 'Refunded to you',
  },
  due: 'to pay',
  pay: 'Pay',
  mayStillPay: 'The place is no longer held, but you can still pay while one is free.',
  paidTooLate: 'Your payment came after the deadline, and the place could not be given back.',
  replaced: 'A newer booking of yours has taken its place.',
  refunding: 'A refund of {{amount}} is on its way to you.',
  owedBack: 'The organiser owes you back {{amount}}.',
};
