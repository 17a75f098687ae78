import { Text } from '@mantine/core';
import { Fragment, type ReactNode } from 'react';

/** A table cell's content, with whichever of the details exist in small print beneath. */
export function TwoLines({ children, details }: { children: ReactNode; details: ReactNode[] }): ReactNode {
  return (
    <>
      {children}
      <Text size="xs" c="dimmed">
        <Dotted parts={details} />
      </Text>
    </>
  );
}

/** Whichever of the parts exist, with dots between them. */
export function Dotted({ parts }: { parts: ReactNode[] }): ReactNode {
  return parts.filter(Boolean).map((part, at) => (
    <Fragment key={at}>
      {at > 0 && ' · '}
      {part}
    </Fragment>
  ));
}
