import { IconUserCheck } from '@tabler/icons-react';
import type { StaffScreen } from '../../ui/screens.ts';

export default [
  {
    path: '/staff/events/$eventId/reception',
    title: { ru: 'Регистратура', en: 'Reception' },
    load: () => import('./reception-screen.tsx'),
    permission: 'reception',
    menu: { group: 'visitors', order: 30, icon: IconUserCheck },
  },
] satisfies StaffScreen[];
