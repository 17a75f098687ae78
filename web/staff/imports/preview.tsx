import {
  Alert,
  Badge,
  Button,
  Card,
  Group,
  Paper,
  SimpleGrid,
  Spoiler,
  Stack,
  Table,
  Text,
  Title,
} from '@mantine/core';
import { IconAlertTriangle, IconCircleCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFormat } from '../../ui/format.ts';
import type { Importing } from './use-import.ts';

const COLOURS = { added: 'green', changed: 'blue', removed: 'red', unchanged: 'gray', kept: 'orange' };
const COUNTED = ['added', 'changed', 'removed', 'unchanged'] as const;

type Counts = Record<(typeof COUNTED)[number], number>;
/** What is being imported, which names the counts. */
type Subject = 'slots' | 'people';

type TilesProps = { subject: Subject; counts: Counts };

interface PreviewProps<Details> {
  subject: Subject;
  importing: Pick<Importing<Counts & { preview?: Details }, unknown>, 'preview' | 'progress' | 'save'>;
  /** Given the preview's details, and how many things change in all. */
  children: (details: Details, total: number) => ReactNode;
}

export function Preview<Details extends { ignoredColumns: string[] }>({
  subject,
  importing,
  children,
}: PreviewProps<Details>): ReactNode {
  const { t } = useTranslation('imports');
  const { preview: counts, progress, save } = importing;
  if (!counts?.preview) return null;
  const { ignoredColumns } = counts.preview;
  const total = counts.added + counts.changed + counts.removed;
  const changes = total > 0;
  return (
    <Card>
      <Stack>
        <Group justify="space-between">
          <div>
            <Title order={2}>{t(changes ? 'willHappen' : 'noChanges')}</Title>
            {changes && <Text c="dimmed">{t('notSavedYet')}</Text>}
          </div>
          {changes && (
            <Button onClick={save} loading={!!progress}>
              {t('import')}
            </Button>
          )}
        </Group>
        <Tiles subject={subject} counts={counts} />
        {ignoredColumns.length > 0 && <Caution>{t('ignoredColumns', { names: ignoredColumns.join(', ') })}</Caution>}
        {children(counts.preview, total)}
      </Stack>
    </Card>
  );
}

export function Saved({ subject, counts, children }: TilesProps & { children: ReactNode }): ReactNode {
  const { t } = useTranslation('imports');
  return (
    <Card>
      <Stack>
        <Alert color="green" icon={<IconCircleCheck aria-hidden />} title={t(`${subject}.saved`)} />
        <Tiles subject={subject} counts={counts} />
        <Group>{children}</Group>
      </Stack>
    </Card>
  );
}

function Tiles({ subject, counts }: TilesProps): ReactNode {
  const { t } = useTranslation('imports');
  const format = useFormat();
  return (
    <SimpleGrid cols={{ base: 2, sm: 4 }} spacing="xs">
      {COUNTED.map((kind) => (
        <Paper key={kind} withBorder p="sm" radius="md" role="group" aria-label={t(`${subject}.${kind}`)}>
          <Text
            fz={28}
            fw={700}
            lh={1.2}
            className="figures"
            c={counts[kind] && kind !== 'unchanged' ? COLOURS[kind] : 'dimmed'}
          >
            {format.number(counts[kind])}
          </Text>
          <Text size="sm">{t(`${subject}.${kind}`)}</Text>
        </Paper>
      ))}
    </SimpleGrid>
  );
}

export function Caution({ children }: { children: ReactNode }): ReactNode {
  return (
    <Alert color="yellow" icon={<IconAlertTriangle aria-hidden />}>
      {children}
    </Alert>
  );
}

/** In alphabetical order a misspelling stands next to the right name. */
export function NewNames({ title, names }: { title: string; names: string[] }): ReactNode {
  const { t } = useTranslation('imports');
  if (names.length === 0) return null;
  return (
    <div>
      <Title order={3} mb={6}>
        {title}: {names.length}
      </Title>
      <Spoiler maxHeight={124} showLabel={t('showAll')} hideLabel={t('showFewer')}>
        <Group gap={6}>
          {names.toSorted(new Intl.Collator().compare).map((name) => (
            <Paper key={name} withBorder radius="sm" px={8} py={2} fz="sm">
              {name}
            </Paper>
          ))}
        </Group>
      </Spoiler>
    </div>
  );
}

interface LinesProps {
  subject: Subject;
  headings: string[];
  lines: { change: keyof typeof COLOURS; cells: ReactNode[] }[];
  /** Whether there are more changes than lines. */
  partial: boolean;
}

export function Lines({ subject, headings, lines, partial }: LinesProps): ReactNode {
  const { t } = useTranslation('imports');
  if (lines.length === 0) return null;
  return (
    <div>
      <Table.ScrollContainer minWidth={640} maxHeight={440}>
        <Table stickyHeader>
          <Table.Thead>
            <Table.Tr>
              {[t('change'), ...headings].map((heading) => (
                <Table.Th key={heading}>{heading}</Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {lines.map(({ change, cells }, at) => (
              <Table.Tr key={at}>
                <Table.Td>
                  <Badge color={COLOURS[change]}>{t(`${subject}.line.${change}`)}</Badge>
                </Table.Td>
                {cells.map((cell, column) => (
                  <Table.Td key={column}>{cell}</Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
      {partial && (
        <Text c="dimmed" size="sm" mt="xs">
          {t('firstOnly', { shown: lines.length })}
        </Text>
      )}
    </div>
  );
}
