import { Button, Center } from '@mantine/core';
import { keepPreviousData, useInfiniteQuery, type UseInfiniteQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Page } from '../../src/contract/common.ts';
import type { Query } from './address.ts';
import { api } from './api.ts';

/** A long list, a page at a time. `data` is every item read so far; put `<More of={list} />` under it. */
export function usePages<Item>(path: string | null, query?: Query): UseInfiniteQueryResult<Item[]> {
  return useInfiniteQuery({
    queryKey: [path, query, 'pages'],
    queryFn: ({ pageParam }) => api.get<Page<Item>>(path!, { limit: 50, ...query, cursor: pageParam }),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => pages.flatMap((page) => page.items),
    placeholderData: keepPreviousData,
    enabled: path !== null,
  });
}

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
