import { Button, Card, Group, Text } from '@mantine/core';
import { type ReactNode, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { KIOSK_IDLE_SECONDS } from '../../../src/contract/sign-in-limits.ts';
import { pageUrl } from '../../ui/address.ts';
import { api } from '../../ui/client.ts';
import { newKey } from '../../ui/intentions.ts';
import { signOut } from '../../ui/session.ts';
import { recall, remember } from '../../ui/storage.ts';

const WARNING_SECONDS = 20;
const KEEP_ALIVE_MS = 30_000;
const SIGNS_OF_LIFE = ['click', 'keydown', 'wheel', 'touchmove'] as const;

export default function KioskTimer(): ReactNode {
  const { t } = useTranslation('sign-in');
  const secondsLeft = useIdleSignOut();
  if (secondsLeft > WARNING_SECONDS) return null;
  return (
    <Card
      role="alert"
      pos="fixed"
      bottom={16}
      left={16}
      right={16}
      maw={520}
      mx="auto"
      shadow="xl"
      className="no-print"
      style={{ zIndex: 1000 }}
    >
      <Group justify="space-between">
        <Text fw={600}>
          {t('kioskWarning')} <span aria-hidden>{t('seconds', { count: secondsLeft })}</span>
        </Text>
        {/* Its click, like any other, is the sign of life. */}
        <Button size="md">{t('stillHere')}</Button>
      </Group>
    </Card>
  );
}

/** Idleness is by this computer's own clock, which runs on through sleep, and is shared among its tabs. */
function useIdleSignOut(): number {
  const [secondsLeft, setSecondsLeft] = useState(KIOSK_IDLE_SECONDS);
  useEffect(() => {
    let touchedAt = 0;
    let keptAliveAt = 0;
    function touch(): void {
      touchedAt = Date.now();
      remember('localStorage', 'touchedAt', String(touchedAt));
      setSecondsLeft(KIOSK_IDLE_SECONDS);
      if (touchedAt - keptAliveAt < KEEP_ALIVE_MS) return;
      keptAliveAt = touchedAt;
      api.post('/sessions/keep-alive', { key: newKey() }).catch(() => (keptAliveAt = 0));
    }
    const timer = setInterval(() => {
      const idleMs = Date.now() - Math.max(touchedAt, Number(recall('localStorage', 'touchedAt')));
      const left = Math.ceil(KIOSK_IDLE_SECONDS - idleMs / 1000);
      setSecondsLeft(Math.max(left, 0));
      if (left > 0) return;
      clearInterval(timer);
      // With the server out of reach the screen must still be cleared; the session then runs out by itself.
      signOut().catch(() => location.assign(pageUrl('/')));
    }, 1000);
    const listening = new AbortController();
    for (const sign of SIGNS_OF_LIFE)
      addEventListener(sign, touch, { capture: true, passive: true, signal: listening.signal });
    touch();
    return () => {
      clearInterval(timer);
      listening.abort();
    };
  }, []);
  return secondsLeft;
}
