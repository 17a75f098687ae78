import { lazy, type ReactNode } from 'react';
import { useMe } from '../../ui/session.ts';

const KioskTimer = lazy(() => import('./kiosk-timer.tsx'));

export default function Kiosk(): ReactNode {
  return useMe()?.kiosk && <KioskTimer />;
}
