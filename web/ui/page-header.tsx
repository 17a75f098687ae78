import { Anchor, Box, Group, Text, Title } from '@mantine/core';
import { IconArrowLeft } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from './navigation.tsx';

interface PageHeaderProps {
  title: ReactNode;
  description?: ReactNode;
  back?: { to: string; label: string };
  /** The page's actions. */
  children?: ReactNode;
}

/** Every screen starts with one: it holds the page's only h1. */
export function PageHeader({ title, description, back, children }: PageHeaderProps): ReactNode {
  return (
    <Box mb="lg">
      {back && <BackLink {...back} />}
      <Group justify="space-between" align="flex-start" gap="sm">
        <Box flex="1 1 16rem" miw={0}>
          <Title order={1}>{title}</Title>
          {description && (
            <Text component="div" c="dimmed" mt={4} maw={720}>
              {description}
            </Text>
          )}
        </Box>
        {children && (
          <Group gap="xs" className="no-print">
            {children}
          </Group>
        )}
      </Group>
    </Box>
  );
}

export function BackLink({ to, label }: { to: string; label: string }): ReactNode {
  return (
    <Anchor component={Link} to={to} size="sm" underline="hover" display="inline-flex" py={6} className="no-print">
      <IconArrowLeft size={20} style={{ marginRight: 4, flex: 'none' }} aria-hidden />
      {label}
    </Anchor>
  );
}
