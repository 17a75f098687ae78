import type { VisitorScreen } from '../../ui/screens.ts';

export default [
  { path: '/pay/$bookingId', title: { ru: 'Оплата', en: 'Payment' }, load: () => import('./pay-screen.tsx') },
] satisfies VisitorScreen[];
