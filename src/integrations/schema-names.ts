import { readdir } from 'node:fs/promises';
import { z } from 'zod';

export type SchemaNames = ReadonlyMap<unknown, string>;

const CONTRACT = new URL('../contract/', import.meta.url);

/** Each object schema of the contract under the name it is exported by. Names that clash get their file's in front. */
export async function schemaNames(): Promise<SchemaNames> {
  const files = (await readdir(CONTRACT)).filter((file) => /^[\w-]+\.[jt]s$/.test(file)).sort();
  const exported: { file: string; name: string; schema: unknown }[] = [];
  for (const file of files) {
    const module = (await import(new URL(file, CONTRACT).href)) as Record<string, unknown>;
    for (const [name, schema] of Object.entries(module))
      if (schema instanceof z.ZodObject) exported.push({ file, name, schema });
  }
  return new Map(
    exported.map(({ file, name, schema }) => {
      const clashes = exported.some((other) => other.name === name && other.schema !== schema);
      return [schema, clashes ? `${file.slice(0, -3)}.${name}` : name];
    }),
  );
}

/** Moves every schema that has a title into `named` and leaves a reference, so that each is described once. */
export function hoistNamed(node: unknown, named: Record<string, object>): unknown {
  if (Array.isArray(node)) return node.map((item) => hoistNamed(item, named));
  if (typeof node !== 'object' || node === null) return node;
  const copy = Object.fromEntries(Object.entries(node).map(([key, value]) => [key, hoistNamed(value, named)]));
  const { title, description, ...schema } = copy;
  if (typeof title !== 'string') return copy;
  named[title] ??= schema;
  return { $ref: `#/components/schemas/${title}`, description };
}
