import { IconChartBar } from '@tabler/icons-react';
import type { StaffScreen } from '../../ui/screens.ts';

export default [
  {
    path: '/staff/events/$eventId/report',
    title: { ru: 'Отчёт', en: 'Report' },
    load: () => import('./report-screen.tsx'),
    permission: 'bookings',
    menu: { group: 'overview', order: 20, icon: IconChartBar },
  },
] satisfies StaffScreen[];
