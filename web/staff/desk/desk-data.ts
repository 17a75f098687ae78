import type { UseMutationResult, UseQueryResult } from '@tanstack/react-query';
import { useTranslation } from 'react-i18next';
import type { Wire } from '../../../src/contract/common.ts';
import type { TaskDetails } from '../../../src/contract/desk.ts';
import type { HoldSource, PollResult } from '../../../src/contract/hold-sources.ts';
import { api } from '../../ui/api.ts';
import { showProblem } from '../../ui/problems.ts';
import { refresh, useAction, useAll } from '../../ui/queries.ts';
import { toast } from '../../ui/toast.ts';

export type Task = Wire<typeof TaskDetails>;
export type Source = Wire<typeof HoldSource>;

/** Time alone makes a call-back due and a source stale, and no message announces either. */
export const REREAD_MS = 30_000;

export function useSources(): UseQueryResult<Source[]> {
  return useAll<Source>('/hold-sources', undefined, { refetchInterval: REREAD_MS });
}

export function isUntrusted(source: Source): boolean {
  return source.health === 'failing' || source.health === 'stale';
}

export function usePoll(sourceId: string | null): UseMutationResult<PollResult, Error, void> {
  const { t } = useTranslation('desk');
  // Our own holds are always current on the server, so for them it is enough to read again.
  const poll = (): Promise<PollResult> =>
    sourceId ? api.post<PollResult>(`/hold-sources/${sourceId}/poll`, {}) : Promise.resolve({ outcome: 'applied' });
  return useAction(poll, {
    onSuccess: ({ outcome }) => toast(t(`polled.${outcome}`), outcome === 'applied' ? 'success' : 'error'),
  });
}

export type Step = [verb: 'claim' | 'release' | 'note' | 'call' | 'close' | 'reopen', body?: object];

/** A refusal means that a colleague or a poll got there first, so the screen is read again to show it. */
export function useStep(
  taskId: string,
  onSuccess?: (task: Task, step: Step) => void,
): UseMutationResult<Task, Error, Step> {
  return useAction(([verb, body = {}]: Step) => api.post<Task>(`/tasks/${taskId}/${verb}`, body), {
    onSuccess,
    onError(error) {
      showProblem(error);
      void refresh();
    },
  });
}
