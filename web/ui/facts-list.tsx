import { Box, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** A few labelled values side by side. */
export function FactsList({ facts }: { facts: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <SimpleGrid component="dl" cols={{ base: 1, xs: 2, md: 3 }} m={0}>
      {facts.map(([label, value]) => (
        <Box key={label}>
          <Text component="dt" size="sm" c="dimmed">
            {label}
          </Text>
          <Text component="dd" fw={600} className="typed">
            {value}
          </Text>
        </Box>
      ))}
    </SimpleGrid>
  );
}
