import { IconAddressBook, IconKey, IconShieldLock, IconSitemap, IconUsersGroup } from '@tabler/icons-react';
import type { StaffScreen } from '../../ui/screens.ts';

export default [
  {
    path: '/staff/people',
    title: { ru: 'Список людей', en: 'Roster' },
    load: () => import('./roster-screen.tsx'),
    permission: 'installation',
    menu: { group: 'people', order: 10, icon: IconAddressBook },
  },
  {
    path: '/staff/people/slips',
    title: { ru: 'Личные коды', en: 'Personal codes' },
    load: () => import('./slips-screen.tsx'),
    permission: 'installation',
  },
  {
    path: '/staff/departments',
    title: { ru: 'Подразделения', en: 'Departments' },
    load: () => import('./departments-screen.tsx'),
    permission: 'installation',
    menu: { group: 'people', order: 15, icon: IconSitemap },
  },
  {
    path: '/staff/teams',
    title: { ru: 'Команды', en: 'Teams' },
    load: () => import('./teams-screen.tsx'),
    permission: 'installation',
    menu: { group: 'people', order: 20, icon: IconUsersGroup },
  },
  {
    path: '/staff/roles',
    title: { ru: 'Роли', en: 'Roles' },
    load: () => import('./roles-screen.tsx'),
    permission: 'administer',
    menu: { group: 'people', order: 30, icon: IconShieldLock },
  },
  {
    path: '/staff/tokens',
    title: { ru: 'Токены API', en: 'API tokens' },
    load: () => import('./tokens-screen.tsx'),
    permission: 'administer',
    menu: { group: 'connections', order: 40, icon: IconKey },
  },
] satisfies StaffScreen[];
