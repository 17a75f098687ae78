import {
  keepPreviousData,
  QueryCache,
  QueryClient,
  useMutation,
  type UseMutationResult,
  useQuery,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { Query } from './address.ts';
import { api, problemOf } from './api.ts';
import { type FormWithErrors, showProblem } from './problems.ts';
import { toast } from './toast.ts';

/** A query's key is its path, then its parameters. */
export const queryClient: QueryClient = new QueryClient({
  // The client in api.ts does the retrying. An intranet works while the browser believes it is offline.
  defaultOptions: {
    queries: { retry: false, staleTime: 5000, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
  queryCache: new QueryCache({ onError: noticeSignOut }),
});

function noticeSignOut(error: unknown): void {
  if (problemOf(error)?.code !== 'unauthenticated' || !queryClient.getQueryData(['/me'])) return;
  void queryClient.invalidateQueries({ queryKey: ['/me'] });
}

type Options<Answer> = Omit<UseQueryOptions<Answer>, 'queryKey' | 'queryFn'> & {
  /** Keep showing the last answer while one for other parameters loads. */
  keepPrevious?: boolean;
};

/** Reads one route. With a null path it waits. */
export function useGet<Answer>(path: string | null, query?: Query, options?: Options<Answer>): UseQueryResult<Answer> {
  return useRead(path, [query], (known) => api.get<Answer>(known, query), options);
}

/** Reads every page of a list. */
export function useAll<Item>(path: string | null, query?: Query, options?: Options<Item[]>): UseQueryResult<Item[]> {
  return useRead(path, [query, 'all'], (known) => api.all<Item>(known, query), options);
}

function useRead<Answer>(
  path: string | null,
  key: unknown[],
  read: (path: string) => Promise<Answer>,
  { keepPrevious, ...options }: Options<Answer> = {},
): UseQueryResult<Answer> {
  return useQuery({
    queryKey: [path, ...key],
    queryFn: () => read(path!),
    enabled: path !== null,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    ...options,
  });
}

/** Reads again whatever is on screen whose path starts so; by default, everything. */
export function refresh(pathStart = ''): Promise<void> {
  return queryClient.invalidateQueries({ predicate: ({ queryKey }) => String(queryKey[0]).startsWith(pathStart) });
}

interface ActionOptions<Answer, Input> {
  /** A toast for success. */
  done?: string;
  onSuccess?: (answer: Answer, input: Input) => unknown;
  /** A Mantine form, on which a refusal's field errors are shown. */
  form?: FormWithErrors;
  /** Replaces the toast that otherwise words a refusal. */
  onError?: (error: Error, input: Input) => unknown;
  /** What to read again after success, as for `refresh`; false for nothing. */
  refreshes?: string | false;
}

/** A change: `action.mutate(input)`, `action.isPending`. */
export function useAction<Answer, Input = void>(
  run: (input: Input) => Promise<Answer>,
  { done, onSuccess, form, onError, refreshes }: ActionOptions<Answer, Input> = {},
): UseMutationResult<Answer, Error, Input> {
  return useMutation({
    mutationFn: run,
    async onSuccess(answer, input) {
      if (done) toast(done);
      await onSuccess?.(answer, input);
      if (refreshes !== false) await refresh(refreshes);
    },
    onError(error, input) {
      noticeSignOut(error);
      if (onError) onError(error, input);
      else showProblem(error, form);
    },
  });
}
