import { Card, Code, Stack } from '@mantine/core';
import { IconMailOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFormat } from '../../ui/format.ts';
import { PageHeader } from '../../ui/page-header.tsx';
import { useGet } from '../../ui/reads.ts';
import { Empty, Loaded } from '../../ui/states.tsx';
import { FactsList } from '../../ui/facts-list.tsx';
import { OutageAlert } from './outage-alert.tsx';
import { TestMailButton } from './test-mail.tsx';

export default function MailScreen(): ReactNode {
  const { t } = useTranslation('messages');
  const format = useFormat();
  const status = useGet('/mail', {}, { refetchInterval: 4000 });
  return (
    <>
      <PageHeader title={t('mail.title')} description={t('mail.hint')}>
        {status.data?.from && <TestMailButton />}
      </PageHeader>
      <Loaded query={status}>
        {({ from, perMinute, queued, ...outage }) => (
          <Stack>
            <OutageAlert name="mail" {...outage} />
            <Card>
              {from ? (
                <FactsList
                  facts={[
                    [t('mail.from'), from],
                    [t('mail.perMinute'), format.number(perMinute!)],
                    [t('states.queued'), format.number(queued)],
                  ]}
                />
              ) : (
                <Empty icon={IconMailOff} title={t('mail.off')} hint={`${t('mail.offHint')} ${t('mail.howTo')}`}>
                  <Code className="typed" ta="left" p="sm">
                    {'SMTP_URL=smtp://user:password@host:587\nMAIL_FROM=booking@example.com'}
                  </Code>
                </Empty>
              )}
            </Card>
          </Stack>
        )}
      </Loaded>
    </>
  );
}
