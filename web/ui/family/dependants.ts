import type { UseQueryResult } from '@tanstack/react-query';
import type { Dependant } from '../../../src/contract/dependants.ts';
import { useAll } from '../queries.ts';

/** Staff name the owner. Without one, the family is the signed-in person's. */
export function dependantsPath(ownerId?: string): string {
  return ownerId ? `/people/${ownerId}/dependants` : '/me/dependants';
}

export function useDependants(ownerId?: string): UseQueryResult<Dependant[]> {
  return useAll<Dependant>(dependantsPath(ownerId));
}
