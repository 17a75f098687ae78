import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { useGet } from '../../ui/reads.ts';
import { useMe } from '../../ui/session.ts';

export default function UnreadMark(): ReactNode {
  const me = useMe();
  const unread = useGet('/me/notices/unread', me ? {} : null, { refetchInterval: 60_000 }).data?.unread;
  if (!me || !unread) return null;
  return (
    <Badge component="span" size="sm" color="red" variant="filled" px={6} data-unread>
      {unread > 99 ? '99+' : unread}
    </Badge>
  );
}
