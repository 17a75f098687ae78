import { Button, Center } from '@mantine/core';
import { type UseInfiniteQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

export function More({ of: list }: { of: UseInfiniteQueryResult<unknown> }): ReactNode {
  const { t } = useTranslation();
  if (!list.hasNextPage) return null;
  return (
    <Center mt="md" className="no-print">
      <Button variant="default" loading={list.isFetchingNextPage} onClick={() => void list.fetchNextPage()}>
        {t('showMore')}
      </Button>
    </Center>
  );
}
