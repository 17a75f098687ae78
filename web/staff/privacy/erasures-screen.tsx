import { Badge, Button, Card, Text } from '@mantine/core';
import { IconDownload, IconShieldLock } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { DataTable } from '../../ui/data-table.tsx';
import { useFormat } from '../../ui/format.ts';
import { currentLanguage } from '../../ui/language.ts';
import { PageHeader } from '../../ui/page-header.tsx';
import { More } from '../../ui/paging.tsx';
import { usePages } from '../../ui/reads.ts';
import { routeUrl } from '../../ui/routes.ts';
import { Empty, Loaded } from '../../ui/states.tsx';
import { TwoLines } from '../../ui/two-lines.tsx';

export default function ErasuresScreen(): ReactNode {
  const { t } = useTranslation('audit');
  const format = useFormat();
  const erasures = usePages('/erasures');
  return (
    <>
      <PageHeader title={t('erasures.title')} description={t('erasures.description')}>
        {(['xlsx', 'csv'] as const).map((kind) => (
          <Button
            key={kind}
            component="a"
            download
            href={routeUrl('/erasures/export', { query: { format: kind, language: currentLanguage() } })}
            variant="default"
            leftSection={<IconDownload size={18} aria-hidden />}
          >
            {kind === 'xlsx' ? 'Excel' : 'CSV'}
          </Button>
        ))}
      </PageHeader>
      <Loaded
        query={erasures}
        empty={
          <Card>
            <Empty icon={IconShieldLock} title={t('erasures.empty')} hint={t('erasures.emptyHint')} />
          </Card>
        }
      >
        {(items) => (
          <Card>
            <DataTable
              alignTop
              rows={items}
              columns={[
                {
                  heading: t('when'),
                  cell: ({ finishedAt }) =>
                    finishedAt ? format.dateTime(finishedAt) : <Badge color="orange">{t('erasures.unfinished')}</Badge>,
                },
                {
                  heading: t('erasures.what'),
                  cell: ({ extent, eventTitle, eventId, subjectId }) => (
                    <>
                      {t(`erasures.extents.${extent}`, { event: eventTitle ?? eventId })}
                      <Text size="xs" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
                        {subjectId}
                      </Text>
                    </>
                  ),
                },
                {
                  heading: t('erasures.reason'),
                  cell: ({ reason, actorName }) => (
                    <TwoLines details={[actorName]}>{t(`erasures.reasons.${reason}`)}</TwoLines>
                  ),
                },
              ]}
            />
          </Card>
        )}
      </Loaded>
      <More of={erasures} />
    </>
  );
}
