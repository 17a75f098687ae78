import { Card, Stack, Text, Title } from '@mantine/core';
import { type ReactNode, useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { CodeDisplay } from '../code-display.tsx';
import { PlainForm } from './plain-form.tsx';
import { setInterlude } from '../interlude.ts';

/**
 * A new guest's code stays until they say that it is saved. The form that asked for it may not: the slot can be taken
 * or withdrawn, booking can close, and coming back from a notes app makes the page notice the new session.
 */
export function showGuestCode(code: string, finish: () => Promise<void>): void {
  setInterlude(<GuestCode code={code} top={scrollY} onSaved={() => finish().then(() => setInterlude(null))} />);
}

function GuestCode({ code, top, onSaved }: { code: string; top: number; onSaved: () => Promise<void> }): ReactNode {
  const { t } = useTranslation('sign-in');
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    heading.current?.focus();
    // Back to the form, which is still to be sent and may be below the fold.
    return () => scrollTo({ top });
  }, [top]);
  return (
    <Card>
      <PlainForm action={t('savedCode')} submit={onSaved}>
        {() => (
          <Stack gap="xs">
            <Title order={1} fz={22} ref={heading} tabIndex={-1}>
              {t('yourCode')}
            </Title>
            <CodeDisplay code={code} />
            <Text c="dimmed">{t('yourCodeHint')}</Text>
          </Stack>
        )}
      </PlainForm>
    </Card>
  );
}
