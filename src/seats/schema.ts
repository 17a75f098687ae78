import type { Generated } from 'kysely';
import type { Attendance, BookingStatus, CancelReason, PaymentMethod } from '../contract/bookings.ts';
import type { Answers } from '../contract/questions.ts';
import type { EntryStatus } from '../contract/waitlist.ts';
import type { Json, OptionalJson } from '../platform/database/tables.ts';

/** What a person typed. Erasure empties it. */
interface Typed {
  phone: string | null;
  email: string | null;
  comment: string | null;
  answers: Json<Answers | null>;
}

declare module '../platform/database/tables.ts' {
  interface Tables {
    slots: {
      id: string;
      eventId: string;
      locationId: string;
      serviceId: string;
      /** A tstzmultirange; `readTimes` turns it into periods. */
      times: string;
      startsAt: Date;
      endsAt: Date;
      localDate: string;
      capacity: number;
      taken: Generated<number>;
      extraFor: OptionalJson<string[]>;
      withdrawn: Generated<boolean>;
      withdrawnReason: string | null;
      imported: boolean;
      version: Generated<number>;
    };
    slotResources: { slotId: string; resourceId: string; busy: string };
    bookings: Typed & {
      id: string;
      eventId: string;
      slotId: string;
      personId: string;
      status: BookingStatus;
      times: string;
      heldUntil: Date | null;
      wasHeld: boolean;
      replacesBookingId: string | null;
      entryId: string | null;
      consentVersionId: string | null;
      currency: string | null;
      priceMinor: number;
      discountMinor: number;
      discountReason: string | null;
      paidMinor: number;
      strayMinor: number;
      paidInTest: Generated<boolean>;
      attendance: Attendance | null;
      cancelReason: CancelReason | null;
      revision: number;
      erased: boolean;
      createdAt: Date;
      updatedAt: Date;
    };
    waitlistEntries: Typed & {
      id: string;
      eventId: string;
      personId: string;
      serviceId: string;
      locationId: string | null;
      fromAt: Date | null;
      toAt: Date | null;
      rank: number;
      status: EntryStatus;
      replacesBookingId: string | null;
      displacedBookingId: string | null;
      displacedFrom: Date | null;
      bookingId: string | null;
      consentVersionId: string | null;
      toldAt: Date | null;
      createdAt: Date;
    };
    consents: {
      personId: string;
      consentVersionId: string;
      givenAt: Date;
      recordedBy: string | null;
      withdrawnAt: Date | null;
    };
    ledger: {
      id: string;
      eventId: string;
      bookingId: string;
      kind: 'payment' | 'refund';
      amountMinor: number;
      currency: string;
      method: PaymentMethod;
      reference: string | null;
      paymentId: string | null;
      test: Generated<boolean>;
      actorId: string | null;
      at: Date;
    };
    reconsiderations: { id: string; eventId: string; personId: string | null };
  }
}
