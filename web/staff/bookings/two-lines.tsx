import { Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** A table cell's content, with whichever of the details exist in small print beneath. */
export function TwoLines({
  children,
  details,
}: {
  children: ReactNode;
  details: (string | null | false | undefined)[];
}): ReactNode {
  return (
    <>
      {children}
      <Text size="xs" c="dimmed">
        {details.filter(Boolean).join(' · ')}
      </Text>
    </>
  );
}
