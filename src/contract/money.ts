// ISO 4217, by the digits after the point. Intl is never asked: its digits follow what shops print, and differ between
// one Node or browser and the next. HRK, SLL and ZWL are withdrawn, but sums in them may be stored.
const BY_DIGITS = {
  0: 'BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF',
  2: `AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BMD BND BOB BRL BSD BTN BWP BYN BZD CAD CDF CHF CNY COP CRC
    CUC CUP CVE CZK DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GTQ GYD HKD HNL HRK HTG HUF IDR ILS INR IRR
    JMD KES KGS KHR KPW KYD KZT LAK LBP LKR LRD LSL MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO
    NOK NPR NZD PAB PEN PGK PHP PKR PLN QAR RON RSD RUB SAR SBD SCR SDG SEK SGD SHP SLE SLL SOS SRD SSP STN SVC SYP SZL
    THB TJS TMT TOP TRY TTD TWD TZS UAH USD UYU UZS VED VES WST XCD XCG XDR XSU YER ZAR ZMW ZWG ZWL`,
  3: 'BHD IQD JOD KWD LYD OMR TND',
};

const DIGITS = new Map(
  Object.entries(BY_DIGITS).flatMap(([digits, codes]) => codes.split(/\s+/).map((code) => [code, Number(digits)])),
);

export const CURRENCIES: readonly string[] = [...DIGITS.keys()].sort();

/** How many digits of an amount in minor units stand after the point: 2 for RUB, 0 for JPY. */
export function minorDigits(currency: string): number {
  return DIGITS.get(currency) ?? 2;
}

/** 480000 kopecks are 4800 roubles, but 4800 yen are 4800. */
export function inMajorUnits(amountMinor: number, currency: string): number {
  return amountMinor / 10 ** minorDigits(currency);
}

/** Making one costs a hundred times more than using it. */
const formats = new Map<string, Intl.NumberFormat>();

/** `4 800 ₽`, with a fraction only when there is one. */
export function formatMoney(amountMinor: number, currency: string, locale: string): string {
  const key = `${locale} ${currency}`;
  if (!formats.has(key)) {
    const digits = minorDigits(currency);
    const format = new Intl.NumberFormat(locale, {
      style: 'currency',
      currency,
      currencyDisplay: 'narrowSymbol',
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
      trailingZeroDisplay: 'stripIfInteger',
    });
    formats.set(key, format);
  }
  return formats.get(key)!.format(inMajorUnits(amountMinor, currency));
}
