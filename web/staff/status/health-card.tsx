import { Anchor, Badge, Card, Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from '../../ui/navigation.tsx';

export type Condition = 'ok' | 'failing' | 'off';

const COLOURS: Record<Condition, string> = { ok: 'green', failing: 'red', off: 'gray' };

interface StatusCardProps {
  title: string;
  condition: Condition;
  link?: { to: string; label: string };
  children: ReactNode;
}

export function HealthCard({ title, condition, link, children }: StatusCardProps): ReactNode {
  const { t } = useTranslation('status');
  return (
    <Card component="section" aria-label={title}>
      <Group justify="space-between" wrap="nowrap" mb="sm">
        <Title order={2} size="h4">
          {title}
        </Title>
        <Badge color={COLOURS[condition]} variant="light" flex="none">
          {t(`condition.${condition}`)}
        </Badge>
      </Group>
      <Stack gap={6} style={{ overflowWrap: 'anywhere' }}>
        {children}
      </Stack>
      {link && (
        <Anchor component={Link} to={link.to} size="sm" mt="auto" pt="sm" w="fit-content">
          {link.label}
        </Anchor>
      )}
    </Card>
  );
}

export function Measure({
  name,
  alarming,
  children,
}: {
  name: string;
  alarming?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <Group justify="space-between" align="baseline" wrap="nowrap">
      <Text size="sm" c="dimmed" flex="0 0 auto" maw="60%">
        {name}
      </Text>
      <Text size="sm" fw={500} ta="right" c={alarming ? 'red' : undefined}>
        {children}
      </Text>
    </Group>
  );
}
