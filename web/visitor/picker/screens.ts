import type { VisitorScreen } from '../../ui/screens.ts';
import EventScreen from './event-screen.tsx';

export default [
  { path: '/e/$eventId', title: { ru: 'Запись', en: 'Book a time' }, page: EventScreen },
] satisfies VisitorScreen[];
