import type { UseQueryResult } from '@tanstack/react-query';
import type { Dependant, NewDependant } from '../../../src/contract/dependants.ts';
import { api } from '../client.ts';
import { useAll } from '../reads.ts';

/** Staff name the owner. Without one, the family is the signed-in person's. */
export function dependantsPath(ownerId?: string): string {
  return ownerId ? `/people/${ownerId}/dependants` : '/me/dependants';
}

export function useDependants(ownerId?: string): UseQueryResult<Dependant[]> {
  const theirs = useAll('/people/{id}/dependants', ownerId ? { id: ownerId } : null);
  const mine = useAll('/me/dependants', ownerId ? null : {});
  return ownerId ? theirs : mine;
}

export function saveDependant(
  id: string | undefined,
  dependantId: string | undefined,
  body: NewDependant,
): Promise<Dependant> {
  if (!dependantId)
    return id ? api.post('/people/{id}/dependants', { id, body }) : api.post('/me/dependants', { body });
  return id
    ? api.patch('/people/{id}/dependants/{dependantId}', { id, dependantId, body })
    : api.patch('/me/dependants/{dependantId}', { dependantId, body });
}

export function removeDependant(id: string | undefined, dependantId: string): Promise<unknown> {
  return id
    ? api.delete('/people/{id}/dependants/{dependantId}', { id, dependantId })
    : api.delete('/me/dependants/{dependantId}', { dependantId });
}
