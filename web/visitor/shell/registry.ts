import type { VisitorScreen } from '../../ui/screens.ts';

export const SCREENS = Object.values(
  import.meta.glob<VisitorScreen[]>('../*/screens.{ts,tsx}', { eager: true, import: 'default' }),
)
  .flat()
  .sort((one, other) => (one.menu?.order ?? 0) - (other.menu?.order ?? 0));
