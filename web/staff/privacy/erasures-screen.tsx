import { Badge, Button, Card, Table, Text } from '@mantine/core';
import { IconDownload, IconShieldLock } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Wire } from '../../../src/contract/common.ts';
import type { Erasure } from '../../../src/contract/privacy.ts';
import { apiUrl } from '../../ui/address.ts';
import { useFormat } from '../../ui/format.ts';
import { currentLanguage } from '../../ui/language.ts';
import { PageHeader } from '../../ui/page-header.tsx';
import { More, usePages } from '../../ui/paging.tsx';
import { Empty, Loaded } from '../../ui/states.tsx';

export default function ErasuresScreen(): ReactNode {
  const { t } = useTranslation('audit');
  const format = useFormat();
  const erasures = usePages<Wire<typeof Erasure>>('/erasures');
  return (
    <>
      <PageHeader title={t('erasures.title')} description={t('erasures.description')}>
        {['xlsx', 'csv'].map((kind) => (
          <Button
            key={kind}
            component="a"
            download
            href={apiUrl('/erasures/export', { format: kind, language: currentLanguage() })}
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
            <Table>
              <Table.Thead>
                <Table.Tr>
                  <Table.Th>{t('when')}</Table.Th>
                  <Table.Th>{t('erasures.what')}</Table.Th>
                  <Table.Th>{t('erasures.reason')}</Table.Th>
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {items.map((erasure) => (
                  <Table.Tr key={erasure.id} style={{ verticalAlign: 'top' }}>
                    <Table.Td>
                      {erasure.finishedAt ? (
                        format.dateTime(erasure.finishedAt)
                      ) : (
                        <Badge color="orange">{t('erasures.unfinished')}</Badge>
                      )}
                    </Table.Td>
                    <Table.Td>
                      {t(`erasures.extents.${erasure.extent}`, { event: erasure.eventTitle ?? erasure.eventId })}
                      <Text size="xs" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
                        {erasure.subjectId}
                      </Text>
                    </Table.Td>
                    <Table.Td>
                      {t(`erasures.reasons.${erasure.reason}`)}
                      <Text size="xs" c="dimmed">
                        {erasure.actorName}
                      </Text>
                    </Table.Td>
                  </Table.Tr>
                ))}
              </Table.Tbody>
            </Table>
          </Card>
        )}
      </Loaded>
      <More of={erasures} />
    </>
  );
}
