import type { CountryCode } from 'libphonenumber-js';
import type { z } from 'zod';
import { Email, Name } from '../../contract/common.ts';
import { DepartmentPath, PersonnelNumber } from '../../contract/people.ts';
import { readPhone } from '../../platform/phone.ts';
import type { RosterRow } from './match-roster.ts';

export interface ClaimNames {
  personnelNumber?: string;
  department?: string;
  workplace?: string;
}

/** A claim that is missing, empty or unreadable says nothing, so it never clears what the roster has. */
export function readClaims(
  claims: Record<string, unknown>,
  names: ClaimNames,
  country: CountryCode,
): Partial<RosterRow> {
  const read = (name: string | undefined, shape: z.ZodType<string>): string | undefined => {
    // Directories send a single-valued attribute as a list of one, and a number as a number.
    const [value, another] = name ? [claims[name]].flat() : [];
    if (another !== undefined || (typeof value !== 'string' && typeof value !== 'number')) return undefined;
    return shape.safeParse(String(value)).data || undefined;
  };
  const phone = read('phone_number', Name);
  return {
    name: read('name', Name) ?? ([read('family_name', Name), read('given_name', Name)].join(' ').trim() || undefined),
    email: read('email', Email),
    emailVerified: claims.email_verified === true || claims.email_verified === 'true',
    phone: phone && readPhone(phone, country),
    personnelNumber: read(names.personnelNumber, PersonnelNumber),
    department: read(names.department, DepartmentPath),
    workplace: read(names.workplace, Name),
  };
}
