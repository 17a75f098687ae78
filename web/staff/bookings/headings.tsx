import { Table } from '@mantine/core';
import type { ReactNode } from 'react';

export function Headings({ of: headings }: { of: string[] }): ReactNode {
  return (
    <Table.Thead>
      <Table.Tr>
        {headings.map((heading) => (
          <Table.Th key={heading}>{heading}</Table.Th>
        ))}
      </Table.Tr>
    </Table.Thead>
  );
}
