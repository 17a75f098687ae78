import type { Money } from '../../contract/common.ts';
import { inMajorUnits, minorDigits } from '../../contract/money.ts';

const STRIPE_WHOLE = new Set('BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF'.split(' '));
const STRIPE_THOUSANDTHS = new Set('BHD JOD KWD OMR TND'.split(' '));

/**
 * Stripe's documentation counts UGX both ways, and a wrong guess would charge a hundred times the price. It has no
 * fractions of MGA, and rounding would move another sum than the one agreed.
 */
export function fitsStripe(money: Money): boolean {
  const { currency } = money;
  return currency !== 'UGX' && fromStripeUnits(toStripeUnits(money), currency).amountMinor === money.amountMinor;
}

/** YooKassa's form: `4800.00`. */
export function toDecimal({ amountMinor, currency }: Money): string {
  return inMajorUnits(amountMinor, currency).toFixed(minorDigits(currency));
}

export function fromDecimal(value: string, currency: string): Money {
  return { amountMinor: Math.round(Number(value) * 10 ** minorDigits(currency)), currency };
}

/** Stripe counts some currencies in hundredths that have none, such as the Icelandic króna. */
export function toStripeUnits({ amountMinor, currency }: Money): number {
  return Math.round(amountMinor * stripeUnitsPerMinor(currency));
}

export function fromStripeUnits(units: number, lowerCaseCurrency: string): Money {
  const currency = lowerCaseCurrency.toUpperCase();
  return { amountMinor: Math.round(units / stripeUnitsPerMinor(currency)), currency };
}

function stripeUnitsPerMinor(currency: string): number {
  const digits = STRIPE_WHOLE.has(currency) ? 0 : STRIPE_THOUSANDTHS.has(currency) ? 3 : 2;
  return 10 ** (digits - minorDigits(currency));
}
