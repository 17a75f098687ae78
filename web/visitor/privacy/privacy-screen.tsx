import { Button, Card, Stack, Text, Title } from '@mantine/core';
import { IconDownload, IconShieldCheck } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Wire } from '../../../src/contract/common.ts';
import type { GivenConsent } from '../../../src/contract/privacy.ts';
import { apiUrl } from '../../ui/address.ts';
import { api } from '../../ui/api.ts';
import { confirm } from '../../ui/confirm.ts';
import { useFormat } from '../../ui/format.ts';
import { PageHeader } from '../../ui/page-header.tsx';
import { refresh, useAction, useAll } from '../../ui/queries.ts';
import { signOut, useMe } from '../../ui/session.ts';
import { Empty, Loaded } from '../../ui/states.tsx';
import { toast } from '../../ui/toast.ts';

type Consent = Wire<typeof GivenConsent>;

export default function PrivacyScreen(): ReactNode {
  const { t } = useTranslation('privacy');
  const [gone, setGone] = useState(false);
  const consents = useAll<Consent>(gone ? null : '/me/consents');
  if (gone) {
    return (
      <Empty page icon={IconShieldCheck} title={t('gone')} hint={t('goneHint')}>
        <Button onClick={() => void signOut()}>{t('home')}</Button>
      </Empty>
    );
  }
  return (
    <>
      <PageHeader title={t('title')} description={t('description')}>
        <Button
          component="a"
          href={apiUrl('/me/data')}
          download
          variant="default"
          leftSection={<IconDownload size={18} aria-hidden />}
        >
          {t('downloadData')}
        </Button>
      </PageHeader>
      <Loaded
        query={consents}
        empty={<Empty icon={IconShieldCheck} title={t('noConsents')} hint={t('noConsentsHint')} />}
      >
        {(all) => (
          <Stack>
            {[...new Set(all.map((consent) => consent.eventId))].map((eventId) => (
              <EventConsents
                key={eventId}
                consents={all.filter((consent) => consent.eventId === eventId)}
                onGone={() => setGone(true)}
              />
            ))}
          </Stack>
        )}
      </Loaded>
      <Text size="sm" c="dimmed" mt="lg">
        {t('eraseAll')}
      </Text>
    </>
  );
}

function EventConsents({ consents, onGone }: { consents: Consent[]; onGone: () => void }): ReactNode {
  const { t } = useTranslation('privacy');
  const format = useFormat();
  const outsider = useMe()?.kind !== 'member';
  const { eventId, eventTitle } = consents[0]!;
  const withdraw = useAction(() => api.post<{ accountErased: boolean }>('/me/consents/withdraw', { eventId }), {
    refreshes: false,
    onSuccess({ accountErased }) {
      if (accountErased) return onGone();
      toast(t('withdrawn'));
      return refresh();
    },
  });
  async function ask(): Promise<void> {
    const message = [t('withdrawHint', { event: eventTitle }), outsider && t('outsiderHint')].filter(Boolean).join(' ');
    if (await confirm({ title: t('withdrawQuestion'), message, action: t('withdrawAndErase'), danger: true }))
      withdraw.mutate();
  }
  return (
    <Card>
      <Stack gap="sm" align="flex-start">
        <Title order={2} size="h4">
          {eventTitle}
        </Title>
        {consents.map(({ consentVersionId, text, givenAt, how, withdrawnAt }) => (
          <div key={`${consentVersionId} ${withdrawnAt}`}>
            <Text size="sm">{t(`given.${how}`, { time: format.deadline(givenAt) })}</Text>
            {withdrawnAt && (
              <Text size="sm" fw={600}>
                {t('withdrawnAt', { time: format.deadline(withdrawnAt) })}
              </Text>
            )}
            <details>
              <Text component="summary" size="sm" py="xs" style={{ cursor: 'pointer' }}>
                {t('consentText')}
              </Text>
              <Text size="sm" className="typed">
                {text}
              </Text>
            </details>
          </div>
        ))}
        {consents.some((consent) => !consent.withdrawnAt) && (
          <Button variant="light" color="red" loading={withdraw.isPending} onClick={() => void ask()}>
            {t('withdraw')}
          </Button>
        )}
      </Stack>
    </Card>
  );
}
