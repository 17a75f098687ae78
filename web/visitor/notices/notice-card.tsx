import { Anchor, Badge, Box, Card, Divider, Group, Table, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Wire } from '../../../src/contract/common.ts';
import type { MyNotice, Section } from '../../../src/contract/notices.ts';
import { browserZone, useFormat } from '../../ui/format.ts';
import { Link } from '../../ui/navigation.tsx';

export type Notice = Wire<typeof MyNotice>;

export function NoticeCard({ notice, fresh }: { notice: Notice; fresh: boolean }): ReactNode {
  const { t } = useTranslation('notices');
  const format = useFormat();
  const { subject, sections, link, eventTitle, createdAt, mailRefused } = notice;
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
      <Body {...notice} />
      {sections.map((section, index) => (
        <Box key={index}>
          <Divider my="sm" />
          <Title order={3} size="h5">
            {section.subject}
          </Title>
          <Body {...section} />
          <Onward {...section.link} />
        </Box>
      ))}
      {sections.length === 0 && <Onward {...link} />}
      {mailRefused && (
        <Text size="sm" c="red" mt="sm">
          {t('mailRefused')}
        </Text>
      )}
    </Card>
  );
}

function Body({ paragraphs, details }: Section): ReactNode {
  return (
    <>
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
    </>
  );
}

function Onward({ path, label }: Section['link']): ReactNode {
  return (
    <Anchor component={Link} to={path} fw={600} pt="sm" display="block" w="fit-content">
      {label}
    </Anchor>
  );
}
