import { z } from 'zod';
import { Role } from './access.ts';

export const Demo = z.object({
  codes: z.array(
    z.object({ name: z.string(), role: Role.nullable().describe('Null for a visitor.'), code: z.string() }),
  ),
});
export type Demo = z.infer<typeof Demo>;
