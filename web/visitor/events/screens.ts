import { IconCalendarEvent } from '@tabler/icons-react';
import type { VisitorScreen } from '../../ui/screens.ts';
import EventsScreen from './events-screen.tsx';

export default [
  {
    path: '/',
    title: { ru: 'Мероприятия', en: 'Events' },
    page: EventsScreen,
    menu: { place: 'main', order: 10, icon: IconCalendarEvent },
  },
] satisfies VisitorScreen[];
