import type { VisitorScreen } from '../../ui/screens.ts';

export default [
  { path: '/e/$eventId', title: { ru: 'Запись', en: 'Book a time' }, load: () => import('./event-screen.tsx') },
] satisfies VisitorScreen[];
