import type { VisitorScreen } from '../../ui/screens.ts';

export default [
  { path: '/sign-in', title: { ru: 'Вход', en: 'Sign in' }, load: () => import('./sign-in-screen.tsx') },
  { path: '/setup', title: { ru: 'Первый запуск', en: 'Set-up' }, load: () => import('./set-up-screen.tsx') },
  {
    path: '/account',
    title: { ru: 'Профиль', en: 'Account' },
    load: () => import('./account-screen.tsx'),
    signedIn: true,
    menu: { place: 'footer', order: 10 },
  },
  {
    path: '/account/family',
    title: { ru: 'Моя семья', en: 'My family' },
    load: () => import('./family-screen.tsx'),
    signedIn: true,
  },
] satisfies VisitorScreen[];
