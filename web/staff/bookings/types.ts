import type { BookingDetails } from '../../../src/contract/bookings.ts';
import type { EventPage } from '../../../src/contract/catalogue.ts';
import type { Wire } from '../../../src/contract/common.ts';
import type { BookingLedger } from '../../../src/contract/payments.ts';
import type * as Slots from '../../../src/contract/slots.ts';

export type Booking = Wire<typeof BookingDetails>;
export type Bill = NonNullable<Booking['bill']>;
export type Ledger = Wire<typeof BookingLedger>;
export type LedgerLine = Ledger['entries'][number];
export type Catalogue = Wire<typeof EventPage>;
export type Slot = Wire<typeof Slots.Slot>;
