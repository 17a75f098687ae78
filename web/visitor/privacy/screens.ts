import type { VisitorScreen } from '../../ui/screens.ts';

export default [
  {
    path: '/privacy',
    title: { ru: 'Мои данные', en: 'My data' },
    load: () => import('./privacy-screen.tsx'),
    signedIn: true,
    menu: { place: 'footer', order: 20 },
  },
] satisfies VisitorScreen[];
