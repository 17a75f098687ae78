import { queryOptions, useSuspenseQuery } from '@tanstack/react-query';
import i18next from 'i18next';
import type { Installation } from '../../src/contract/catalogue.ts';
import type { Language } from '../../src/contract/common.ts';
import type { Me } from '../../src/contract/people.ts';
import { embeddedEventId, pageUrl } from './address.ts';
import { api, keepToken, problemOf } from './api.ts';
import { queryClient } from './queries.ts';
import { remember } from './storage.ts';

export const meQuery = queryOptions({
  queryKey: ['/me'],
  staleTime: 60_000,
  queryFn: () =>
    api.get<Me>('/me').catch((error: unknown) => {
      if (problemOf(error)?.status === 401) return null;
      throw error;
    }),
});

export const installationQuery = queryOptions({
  queryKey: ['/installation'],
  staleTime: Infinity,
  queryFn: () => api.get<Installation>('/installation'),
});

/** The signed-in person, or null. */
export function useMe(): Me | null {
  return useSuspenseQuery(meQuery).data;
}

export function useInstallation(): Installation {
  return useSuspenseQuery(installationQuery).data;
}

/** Call with a new session's token. When it resolves, `useMe` and everything on screen are that person's. */
export async function signedIn(token: string): Promise<void> {
  keepToken(token);
  // Not every inactive one: the picker pauses its totals, and without them would redraw from its first step.
  queryClient.removeQueries({ predicate: (query) => query.getObserversCount() === 0 });
  await queryClient.invalidateQueries();
  const language = queryClient.getQueryData(meQuery.queryKey)?.language;
  if (language) await i18next.changeLanguage(language);
}

/** Loads the page anew, so that nothing of this person stays in memory for the next one at a shared computer. */
export async function signOut(): Promise<void> {
  await api.post('/sessions/sign-out').catch((error: unknown) => {
    if (problemOf(error)?.status !== 401) throw error;
  });
  keepToken(null);
  remember('sessionStorage', 'draft', null);
  if (embeddedEventId) location.reload();
  else location.assign(pageUrl('/'));
}

/** Switches the interface, and with it the language of the person's mail. */
export async function chooseLanguage(language: Language): Promise<void> {
  remember('localStorage', 'language', language);
  await i18next.changeLanguage(language);
  const me = queryClient.getQueryData(meQuery.queryKey);
  if (!me) return;
  await api.patch('/me', { language });
  queryClient.setQueryData(meQuery.queryKey, { ...me, language });
}
