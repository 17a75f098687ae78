import { Anchor, Button, List, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { KeyStatus } from '../../../src/contract/status.ts';
import { api } from '../../ui/client.ts';
import { confirm } from '../../ui/confirm.ts';
import { Link } from '../../ui/navigation.tsx';
import { useAction } from '../../ui/queries.ts';
import { HealthCard } from './health-card.tsx';

const ENTERED_AT = {
  payment_key: '/staff/payment-settings',
  payment_signing_secret: '/staff/payment-settings',
  webhook: '/staff/webhooks',
  hold_source: '/staff/hold-sources',
};

/** Only after a restore without the key, and until nothing needs it. */
export function KeyCard({ missing, lostSecrets }: KeyStatus): ReactNode {
  const { t } = useTranslation('status');
  const goOn = useAction(() => api.delete('/status/missing-key'));
  if (!missing && lostSecrets.length === 0) return null;
  const askAndGoOn = async (): Promise<void> => {
    const question = { title: t('key.goOn'), message: t('key.goOnWarning'), action: t('key.resume'), danger: true };
    if (await confirm(question)) goOn.mutate();
  };
  return (
    <HealthCard title={t('key.title')} condition="failing">
      <Text size="sm">{t('key.restoredWithout')}</Text>
      {lostSecrets.length > 0 && (
        <>
          <Text size="sm">{t('key.enterAgain')}</Text>
          <List size="sm" spacing={4}>
            {lostSecrets.map(({ kind, id, name }) => (
              <List.Item key={`${kind} ${id}`}>
                <Anchor component={Link} to={ENTERED_AT[kind]} size="sm">
                  {t(`key.secrets.${kind}`, { name: name ?? t('key.installation') })}
                </Anchor>
              </List.Item>
            ))}
          </List>
        </>
      )}
      {missing && (
        <>
          <Text size="sm">{t('key.paused')}</Text>
          <Button variant="default" w="fit-content" loading={goOn.isPending} onClick={() => void askAndGoOn()}>
            {t('key.goOn')}
          </Button>
        </>
      )}
    </HealthCard>
  );
}
