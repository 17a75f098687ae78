import { IconHourglass } from '@tabler/icons-react';
import type { StaffScreen } from '../../ui/screens.ts';

export default [
  {
    path: '/staff/events/$eventId/waitlist',
    title: { ru: 'Лист ожидания', en: 'Waitlist' },
    load: () => import('./waitlist-screen.tsx'),
    permission: 'bookings',
    menu: { group: 'visitors', order: 20, icon: IconHourglass },
  },
] satisfies StaffScreen[];
