import { IconFileSpreadsheet } from '@tabler/icons-react';
import type { StaffScreen } from '../../ui/screens.ts';

export default [
  {
    path: '/staff/events/$eventId/import',
    title: { ru: 'Загрузка из файла', en: 'Import' },
    load: () => import('./schedule-screen.tsx'),
    permission: 'schedule',
    menu: { group: 'schedule', order: 30, icon: IconFileSpreadsheet },
  },
  {
    path: '/staff/people/import',
    title: { ru: 'Загрузка списка людей', en: 'Import people' },
    load: () => import('./roster-screen.tsx'),
    permission: 'installation',
  },
] satisfies StaffScreen[];
