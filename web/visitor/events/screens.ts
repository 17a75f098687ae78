import { IconCalendarEvent } from '@tabler/icons-react';
import type { VisitorScreen } from '../../ui/screens.ts';

export default [
  {
    path: '/',
    title: { ru: 'Мероприятия', en: 'Events' },
    load: () => import('./events-screen.tsx'),
    menu: { place: 'main', order: 10, icon: IconCalendarEvent },
  },
] satisfies VisitorScreen[];
