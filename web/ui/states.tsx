import { Alert, Button, Center, Loader, Stack, Text, ThemeIcon } from '@mantine/core';
import { type Icon, IconAlertTriangle, IconInbox, IconMapQuestion } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { problemOf } from './api.ts';
import { Link } from './navigation.tsx';
import { problemText } from './problems.ts';

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: unknown; refetch: () => unknown };
  /** Shown in place of an empty array. */
  empty?: ReactNode;
  children: (data: Data) => ReactNode;
}

/** A query's loading, error and empty states, and otherwise its content. */
export function Loaded<Data>({ query, empty, children }: LoadedProps<Data>): ReactNode {
  const { data, error } = query;
  // After a passing failure the last answer is still worth showing; after a refusal it is not.
  const refused = (problemOf(error)?.status ?? 500) < 429;
  if (error && (data === undefined || refused))
    return <Failure error={error} retry={refused ? undefined : query.refetch} />;
  if (data === undefined) return <Loading />;
  return empty && Array.isArray(data) && data.length === 0 ? empty : children(data);
}

export function Loading(): ReactNode {
  const { t } = useTranslation();
  return (
    <Center py={64} role="status" aria-label={t('loading')} data-loading>
      <Loader type="dots" />
    </Center>
  );
}

interface EmptyProps {
  title: string;
  hint?: ReactNode;
  icon?: Icon;
  color?: string;
  /** What to do next: a button or two. */
  children?: ReactNode;
  /** When this is all there is on the page, its title is the page's heading. */
  page?: boolean;
}

export function Empty({ title, hint, icon: Picture = IconInbox, color, children, page }: EmptyProps): ReactNode {
  return (
    <Stack align="center" ta="center" gap="xs" py={48} px="md" maw={480} mx="auto">
      <ThemeIcon variant="light" color={color} size={56} radius="xl">
        <Picture size={28} stroke={1.6} aria-hidden />
      </ThemeIcon>
      <Text component={page ? 'h1' : 'p'} fw={600} size="lg">
        {title}
      </Text>
      {hint && <Text c="dimmed">{hint}</Text>}
      {children}
    </Stack>
  );
}

export function Failure({ error, retry }: { error: unknown; retry?: () => unknown }): ReactNode {
  const { t } = useTranslation();
  return (
    <div role="alert">
      <Empty icon={IconAlertTriangle} color="red" title={t('notLoaded')} hint={problemText(error)}>
        {retry && (
          <Button variant="default" onClick={() => void retry()}>
            {t('retry')}
          </Button>
        )}
      </Empty>
    </div>
  );
}

/** A refusal beside the form that met it. */
export function ProblemAlert({ error }: { error: unknown }): ReactNode {
  useTranslation();
  if (!error) return null;
  return (
    <Alert color="red" icon={<IconAlertTriangle aria-hidden />}>
      {problemText(error)}
    </Alert>
  );
}

export function NotFound({ home = '/' }: { home?: string }): ReactNode {
  const { t } = useTranslation();
  return (
    <Empty page icon={IconMapQuestion} title={t('notFound')} hint={t('notFoundHint')}>
      <Button component={Link} to={home} variant="default">
        {t('home')}
      </Button>
    </Empty>
  );
}
