/** Drops what comes unseen with a pasted phone or address: direction marks, zero-width spaces, soft hyphens. */
export function withoutInvisibles(pasted: string): string {
  return pasted.replace(/\p{Default_Ignorable_Code_Point}/gu, '');
}
