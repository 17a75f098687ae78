import { Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** A secret that is shown once. One tap selects it whole, which works over plain HTTP, where there is no clipboard. */
export function CodeDisplay({ code, size = 'xl' }: { code: string; size?: 'sm' | 'xl' }): ReactNode {
  return (
    <Text
      component="code"
      display="block"
      ff="monospace"
      fw={700}
      size={size}
      ta="center"
      p="sm"
      bg="var(--tint)"
      bdrs="md"
      translate="no"
      style={{ userSelect: 'all', overflowWrap: 'anywhere' }}
    >
      {code}
    </Text>
  );
}
