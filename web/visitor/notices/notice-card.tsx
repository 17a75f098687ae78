import { Anchor, Badge, Card, Group, Table, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Wire } from '../../../src/contract/common.ts';
import type { MyNotice } from '../../../src/contract/notices.ts';
import { browserZone, useFormat } from '../../ui/format.ts';
import { Link } from '../../ui/navigation.tsx';

export type Notice = Wire<typeof MyNotice>;

export function NoticeCard({ notice, fresh }: { notice: Notice; fresh: boolean }): ReactNode {
  const { t } = useTranslation('notices');
  const format = useFormat();
  const { subject, paragraphs, details, link, eventTitle, createdAt } = notice;
  return (
    <Card component="article" className="typed" style={{ borderColor: fresh ? 'var(--accent)' : undefined }}>
      <Group gap="xs" justify="space-between" wrap="nowrap" align="flex-start">
        <Text size="sm" c="dimmed">
          {eventTitle} · {format.dateTime(createdAt, browserZone)}
        </Text>
        {fresh && <Badge flex="none">{t('fresh')}</Badge>}
      </Group>
      <Title order={2} size="h4" mt={4}>
        {subject}
      </Title>
      {paragraphs.map((paragraph, index) => (
        <Text key={index} mt="xs">
          {paragraph}
        </Text>
      ))}
      {details.length > 0 && (
        <Table withRowBorders={false} highlightOnHover={false} verticalSpacing={2} horizontalSpacing={0} mt="xs">
          <Table.Tbody>
            {details.map(({ label, value }) => (
              <Table.Tr key={label} style={{ verticalAlign: 'top' }}>
                <Table.Th scope="row" w={116} pr="xs" fw={400} c="dimmed" style={{ overflowWrap: 'normal' }}>
                  {label}
                </Table.Th>
                <Table.Td className="typed">{value}</Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
      <Anchor component={Link} to={link.path} fw={600} pt="sm" w="fit-content">
        {link.label}
      </Anchor>
    </Card>
  );
}
