import { z } from 'zod';
import { LocalDate, Name } from './common.ts';

export const MAX_DEPENDANTS = 100;

export const NewDependant = z.strictObject({
  name: Name,
  birthDate: LocalDate.nullish().describe('Needed only for services with an age range.'),
});
export type NewDependant = z.output<typeof NewDependant>;

export const DependantChange = NewDependant.partial();
export type DependantChange = z.output<typeof DependantChange>;

export const Dependant = z.object({
  id: z.string(),
  ownerId: z.string(),
  name: z.string(),
  birthDate: z.string().nullable(),
});
export type Dependant = z.output<typeof Dependant>;
