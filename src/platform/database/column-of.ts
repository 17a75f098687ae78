/** A field's name in the database, for SQL and JSON that the query builder does not translate. */
export function columnOf(field: string): string {
  return field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}
