import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { Post } from '../../ui/client.ts';
import { TYPING_PAUSE_MS } from '../../ui/search-field.tsx';

export interface DryRun<Answer> {
  answer?: Answer;
  error?: unknown;
  /** The answer is for the body as it is now, and not for an earlier one. */
  current: boolean;
}

/** Asks what a request would do, each time its body settles. With no body it asks nothing. */
export function useDryRun<Body extends object, Answer>(
  { path, send }: Post<Body, Answer>,
  body: NoInfer<Body> | undefined,
): DryRun<Answer> {
  const written = JSON.stringify(body);
  const [settled] = useDebouncedValue(written, TYPING_PAUSE_MS);
  const { data, error, isPlaceholderData, isSuccess } = useQuery({
    queryKey: [path, 'dryRun', settled],
    queryFn: () => send(JSON.parse(settled) as Body, { query: { dryRun: true } }),
    enabled: body !== undefined && written === settled,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  if (!body) return { current: false };
  return { answer: error ? undefined : data, error, current: written === settled && isSuccess && !isPlaceholderData };
}
