import { z } from 'zod';

const ID_OR_TIME = /^([\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|\d{4}-\d\d-\d\d(T[\d:.]+Z?)?|\d\d:\d\d)$/;

/**
 * What may be stored of a value, in the schema's wire form: ids, numbers, flags, times and the schema's own words.
 * Any other text could be a name or a secret and is left out. Undefined if the rest does not satisfy the schema.
 */
export function keptOf(schema: z.ZodType, value: unknown): unknown {
  const { success, data } = z.safeEncode(schema, value);
  if (!success) return undefined;
  const words = wordsOf(schema);
  const withoutText = JSON.stringify(data, (_field, part: unknown) =>
    typeof part !== 'string' || ID_OR_TIME.test(part) || words.has(part) ? part : undefined,
  );
  const kept: unknown = withoutText && JSON.parse(withoutText);
  return schema.safeParse(kept).success ? kept : undefined;
}

const known = new WeakMap<z.ZodType, Set<unknown>>();

function wordsOf(schema: z.ZodType): Set<unknown> {
  if (known.has(schema)) return known.get(schema)!;
  const words = new Set<unknown>();
  z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    override({ jsonSchema }) {
      for (const word of jsonSchema.enum ?? [jsonSchema.const]) words.add(word);
    },
  });
  known.set(schema, words);
  return words;
}
