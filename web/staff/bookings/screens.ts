import { IconTicket } from '@tabler/icons-react';
import type { StaffScreen } from '../../ui/screens.ts';

export default [
  {
    path: '/staff/events/$eventId/bookings',
    title: { ru: 'Записи', en: 'Bookings' },
    load: () => import('./bookings-screen.tsx'),
    permission: 'readBookings',
    menu: { group: 'visitors', order: 10, icon: IconTicket },
  },
] satisfies StaffScreen[];
